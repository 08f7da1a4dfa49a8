using System;
using System.Diagnostics;
using System.Threading;
using Parlor.Tests;

namespace Parlor.Bench
{
    internal static class Program
    {
        private const int PatienceMs = 60000;

        public static Client Connect(Server server) =>
            new Client(server.Connect, new ClientOptions { SaveGuest = false });

        /// <summary>Polls as frames would, and allocates nothing once it has begun.</summary>
        public static void Until(Client[] clients, Func<bool> condition)
        {
            long deadline = Stopwatch.GetTimestamp() + Stopwatch.Frequency * PatienceMs / 1000;
            while (!condition())
            {
                if (Stopwatch.GetTimestamp() > deadline) throw new TimeoutException(clients[0].Status.ToString());
                foreach (Client client in clients) client.Poll();
                Thread.Sleep(4);
            }
        }

        private static int Main()
        {
            using (var server = new Server("--any-ports"))
            {
                return DuelAllocations.Run(server) & WorldDecoding.Run(server) ? 0 : 1;
            }
        }
    }
}
