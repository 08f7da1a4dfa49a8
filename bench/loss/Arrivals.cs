using System.Collections.Generic;
using System.Linq;

namespace Parlor.Bench
{
    /// <summary>When each tick reached one player. One that is skipped comes with the next that is applied.</summary>
    internal sealed class Arrivals
    {
        // A server that is overloaded gives up time, which would make all later ticks seem late.
        private const int BaselineSeconds = 5;

        private readonly List<double> _times = new List<double>();
        private readonly int _tickRate;
        private readonly long _firstTick;
        private readonly int _ticks;

        /// <summary>Follows the client's next ticks, for that long.</summary>
        public Arrivals(Client client, int seconds)
        {
            _tickRate = client.Room.TickRate;
            _firstTick = client.Room.Tick + 1;
            _ticks = seconds * _tickRate;
            client.Ticked.Subscribe(tick =>
            {
                if (!IsComplete) Applied++;
                if (!IsComplete && client.Quality.Transport == TransportKind.Udp) AppliedWithUdp++;
                while (!IsComplete && _firstTick + _times.Count <= tick.Number) _times.Add(LossBench.NowMs);
            });
        }

        public bool IsComplete => _times.Count == _ticks;

        public int Applied { get; private set; }

        /// <summary>How many were applied while the client reported UDP.</summary>
        public int AppliedWithUdp { get; private set; }

        /// <summary>For each tick, how much more delay it had than the quickest one of the same 5 s.</summary>
        public IEnumerable<double> LatenessMs() =>
            Enumerable.Range(0, _times.Count)
                .GroupBy(index => index / (BaselineSeconds * _tickRate), DelayOf)
                .SelectMany(delays => delays.Select(delay => delay - delays.Min()));

        private double DelayOf(int index) => _times[index] - index * 1000.0 / _tickRate;
    }
}
