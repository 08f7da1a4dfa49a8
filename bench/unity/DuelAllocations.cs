using System;
using Parlor.Games;
using Parlor.Tests;

namespace Parlor.Bench
{
    /// <summary>
    /// What two clients allocate while they run in circles and shoot: sockets, cipher, pings, prediction and all.
    /// </summary>
    internal static class DuelAllocations
    {
        private const int WarmTicks = 240;
        private const int Ticks = 300;

        public static bool Run(Server server, TransportKind transport)
        {
            long start = GC.GetAllocatedBytesForCurrentThread();
            bool udp = transport == TransportKind.Udp;
            Client[] clients = { Program.Connect(server, udp), Program.Connect(server, udp) };
            Duelist[] duelists = Array.ConvertAll(clients, client => new Duelist(client));
            foreach (Client client in clients)
            {
                client.Auth.Guest();
                client.Queue.Join(Jungle.Game);
            }
            Program.Until(clients, () => clients[0].Room != null);
            long lastTick = WarmTicks;
            Func<bool> play = () =>
            {
                foreach (Duelist duelist in duelists) duelist.Play();
                return clients[0].Room.Tick >= lastTick;
            };
            Program.Until(clients, play);

            lastTick += Ticks;
            long warm = GC.GetAllocatedBytesForCurrentThread();
            Program.Until(clients, play);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - warm;

            TransportKind used = clients[0].Quality.Transport;
            Console.WriteLine(
                $"Duel over {used}: {warm - start} bytes allocated to set up, then {bytes} in {Ticks} ticks");
            foreach (Client client in clients) client.Dispose();
            return bytes == 0 && used == transport;
        }
    }
}
