using System;
using Parlor.Games;
using Parlor.Tests;

namespace Parlor.Bench
{
    /// <summary>
    /// What two clients allocate while they run in circles and shoot: sockets, pings, prediction and all.
    /// </summary>
    internal static class DuelAllocations
    {
        private const int WarmTicks = 240;
        private const int Ticks = 300;

        public static bool Run(Server server)
        {
            long start = GC.GetAllocatedBytesForCurrentThread();
            Client[] clients = { Program.Connect(server), Program.Connect(server) };
            Action[] players = Array.ConvertAll(clients, Player);
            Program.Until(clients, () => clients[0].Room != null);
            long lastTick = WarmTicks;
            Func<bool> play = () =>
            {
                foreach (Action player in players) player();
                return clients[0].Room.Tick >= lastTick;
            };
            Program.Until(clients, play);

            lastTick += Ticks;
            long warm = GC.GetAllocatedBytesForCurrentThread();
            Program.Until(clients, play);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - warm;

            Console.WriteLine($"Duel: {warm - start} bytes allocated to set up, then {bytes} in {Ticks} ticks");
            foreach (Client client in clients) client.Dispose();
            return bytes == 0;
        }

        private static Action Player(Client client)
        {
            var arena = new JungleArena();
            var me = Predictor.Of(client, Jungle.Game, arena);
            var clock = new TickClock(client);
            var rival = new Track<Jungle.Archer>(arena.Blend);
            client.Ticked.Subscribe(tick =>
                rival.Add(tick.Number, client.Room.View(Jungle.Game).Archers[1 - client.Room.Seat.Value]));
            client.Auth.Guest();
            client.Queue.Join(Jungle.Game);
            int steps = 0;
            return () =>
            {
                double seen = clock.Read();
                // Aimed away from the rival, so that the match goes on.
                int aim = client.Room?.Seat == 0 ? Vec.FullTurn / 2 : 0;
                while (me.Due())
                {
                    me.Step(
                        new Jungle.Control { Move = Vec.Direction(100 * steps++, 100), Aim = aim, Fire = true }, seen);
                }
                Drawn = (me.Drawn?.At ?? default) + (rival.At(seen)?.At ?? default);
            };
        }

        /// <summary>Stands in for the screen.</summary>
        public static Vec Drawn { get; private set; }
    }
}
