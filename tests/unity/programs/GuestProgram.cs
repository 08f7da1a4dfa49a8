using System;
using System.Threading;

namespace Parlor.Tests
{
    /// <summary>A game without Unity or options. It prints its guest's id, and runs until it is killed.</summary>
    internal static class GuestProgram
    {
        private static void Main(string[] args)
        {
            var client = new Client(() => new TcpTransport(args[0]));
            client.Auth.Guest().Then(guest => Console.WriteLine(guest.Id), error => client.Dispose());
            for (; client.Status.State != LinkState.Closed; Thread.Sleep(5)) client.Poll();
        }
    }
}
