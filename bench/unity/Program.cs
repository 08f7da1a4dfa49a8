using System;
using System.Diagnostics;
using System.Threading;
using Parlor.Tests;

namespace Parlor.Bench
{
    internal static class Program
    {
        private const int PatienceMs = 60000;

        public static Client Connect(Server server, bool udp) =>
            new Client(server.Connect, new ClientOptions { SaveGuest = false, Udp = udp });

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

        private static int Main(string[] args)
        {
            using (var server = new Server("--any-ports"))
            {
                bool passed = DuelAllocations.Run(server, TransportKind.Udp);
                passed &= DuelAllocations.Run(server, TransportKind.Tcp);
                passed &= FrameAllocations.Run(server);
                if (Array.IndexOf(args, "--only-allocations") < 0) passed &= WorldDecoding.Run(server);
                return passed ? 0 : 1;
            }
        }
    }
}
