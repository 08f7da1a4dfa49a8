using System;

namespace Parlor
{
    /// <summary>
    /// Says which tick to draw. It follows the ticks' arrivals, and stays just far enough behind them that the next
    /// tick has nearly always come: one tick on a steady link, and more with jitter.
    /// </summary>
    public sealed class TickClock : IDisposable
    {
        // It does not wait for ticks that came in a burst after a stall.
        private const double MaxJitterMs = 100;

        // How much faster or slower than real time it may run, and from how far behind it jumps.
        private const double Slew = 0.1;
        private const double JumpMs = 250;

        private readonly Client _client;
        private readonly Subscription[] _subscriptions;
        private readonly Arrivals _arrivals = new Arrivals(MaxJitterMs);
        private int? _match;
        private long _newest;
        private double _tick;
        private double _readAt;

        public TickClock(Client client)
        {
            _client = client;
            _match = client.Room?.Match;
            _subscriptions = new[]
            {
                client.RoomReplaced.Subscribe(Restart),
                client.RoomChanged.Subscribe(room =>
                {
                    if (room?.Match != _match) Restart(room);
                }),
                client.Ticked.Subscribe(Arrived),
            };
        }

        /// <summary>
        /// The tick to draw now, with a fraction. It never passes the newest tick, and goes back only with a whole view
        /// or a new match.
        /// </summary>
        public double Read()
        {
            Room room = _client.Room;
            if (room == null || _arrivals.IsEmpty) return room?.Tick ?? 0;
            double now = _client.Clock.LocalMs;
            double ticksPerMs = room.TickRate / 1000.0;
            double elapsed = (now - _readAt) * ticksPerMs;
            double behind = (now - _arrivals.LateOrigin) * ticksPerMs - 1 - (_tick + elapsed);
            double slewed = Math.Max(-Slew * elapsed, Math.Min(behind, Slew * elapsed));
            _tick = Math.Min(_tick + elapsed + (behind > JumpMs * ticksPerMs ? behind : slewed), room.Tick);
            _readAt = now;
            return _tick;
        }

        public void Dispose()
        {
            foreach (Subscription subscription in _subscriptions) subscription.Dispose();
        }

        private void Restart(Room room)
        {
            _match = room?.Match;
            _arrivals.Clear();
        }

        private void Arrived(Tick tick)
        {
            double now = _client.Clock.LocalMs;
            if (_arrivals.IsEmpty)
            {
                _tick = _newest = tick.Number - 1;
                _readAt = now;
            }
            // A tick that was skipped comes with this one. So on a link that loses many, the clock waits for the next.
            long skipped = Math.Max(0, Math.Min(tick.Number - _newest - 1, Arrivals.Kept));
            for (long number = tick.Number - skipped; number <= tick.Number; number++)
            {
                _arrivals.Add(now - number * 1000.0 / _client.Room.TickRate);
            }
            _newest = tick.Number;
        }
    }
}
