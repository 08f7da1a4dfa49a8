using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>Plays a duel that never ends: it runs in circles, and shoots away from its rival.</summary>
    internal sealed class Duelist
    {
        private readonly Predictor<Jungle.View, Jungle.Archer, Jungle.Control> _me;
        private readonly TickClock _clock;
        private readonly Track<Jungle.Archer> _rival;
        private int _steps;

        public Duelist(Client client)
        {
            Client = client;
            var arena = new JungleArena();
            _me = Predictor.Of(client, Jungle.Game, arena);
            _clock = new TickClock(client);
            _rival = new Track<Jungle.Archer>(arena.Blend);
            client.Ticked.Subscribe(tick =>
            {
                Acknowledged = tick.Acknowledged;
                _rival.Add(tick.Number, client.Room.View(Jungle.Game).Archers[1 - client.Room.Seat.Value]);
            });
        }

        public Client Client { get; }

        /// <summary>The number of the last control that the server has applied.</summary>
        public long Acknowledged { get; private set; }

        /// <summary>Stands in for the screen.</summary>
        public Vec Drawn { get; private set; }

        public bool UsesUdp => Client.Quality.Transport == TransportKind.Udp;

        /// <summary>Call it once a frame.</summary>
        public void Play()
        {
            double seen = _clock.Read();
            int aim = Client.Room?.Seat == 0 ? Vec.FullTurn / 2 : 0;
            while (_me.Due())
            {
                Vec move = Vec.Direction(100 * _steps++, 100);
                _me.Step(new Jungle.Control { Move = move, Aim = aim, Fire = true }, seen);
            }
            Drawn = (_me.Drawn?.At ?? default) + (_rival.At(seen)?.At ?? default);
        }
    }
}
