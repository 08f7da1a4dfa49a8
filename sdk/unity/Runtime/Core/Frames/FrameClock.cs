using System;

namespace Parlor
{
    /// <summary>
    /// Says how far the match should have run by now. It stays just far enough behind the frames' arrivals that the
    /// next has nearly always come, which makes it the jitter buffer. With prediction it runs ahead by a lead.
    /// </summary>
    internal sealed class FrameClock
    {
        /// <summary>From further behind than this it jumps, and the runner catches up.</summary>
        public const double JumpMs = 250;

        private const double MaxJitterMs = 250;

        // How much faster or slower than real time it may run.
        private const double Slew = 0.1;

        private readonly Arrivals _arrivals = new Arrivals(MaxJitterMs);
        private readonly double _frameMs;
        private double _arrivedAt = double.NegativeInfinity;
        private double? _advancedAt;

        public FrameClock(int tickRate)
        {
            _frameMs = 1000.0 / tickRate;
        }

        /// <summary>In frames, with a fraction. It never goes back.</summary>
        public double Position { get; private set; }

        public double JitterMs => _arrivals.JitterMs;

        public void Arrived(long frame, double now)
        {
            // Only the first frame of a burst counts, so that one stall does not lengthen the buffer for seconds.
            if (now - _arrivedAt > _frameMs / 4) _arrivals.Add(now - frame * _frameMs);
            _arrivedAt = now;
        }

        /// <summary>Forgets the arrivals, because the link is new or the server has paused.</summary>
        public void Restart()
        {
            _arrivals.Clear();
            _arrivedAt = double.NegativeInfinity;
            _advancedAt = null;
        }

        /// <summary>`lead` is in frames. The position does not pass `newest` by more than `maxAhead`.</summary>
        public void Advance(double now, long newest, double lead, int maxAhead)
        {
            double next = _arrivals.IsEmpty ? newest : Math.Min(Follow(now, lead), newest + maxAhead);

            // Whatever the arrivals say, no buffer needs to be longer than this.
            double least = newest - 1 - (MaxJitterMs + JumpMs) / _frameMs;
            Position = Math.Max(Position, Math.Max(next, least));
        }

        private double Follow(double now, double lead)
        {
            double target = (now - _arrivals.LateOrigin) / _frameMs - 1 + lead;
            double? elapsed = (now - _advancedAt) / _frameMs;
            _advancedAt = now;
            if (elapsed == null) return target;

            double steady = Position + elapsed.Value;
            double behind = target - steady;
            if (behind * _frameMs > JumpMs) return target;
            return steady + Math.Max(-Slew * elapsed.Value, Math.Min(behind, Slew * elapsed.Value));
        }
    }
}
