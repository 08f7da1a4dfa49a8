using System;

namespace Parlor
{
    /// <summary>The interarrival jitter of RFC 3550, for ticks and frames.</summary>
    internal sealed class JitterMeter
    {
        private const int Smoothing = 16;

        private double? _lastDelayMs;

        public double JitterMs { get; private set; }

        public void Arrived(double now, long tick, int tickRate)
        {
            if (tickRate <= 0) return;
            // This is off by the time of tick 0, which is the same for all.
            double delayMs = now - tick * 1000.0 / tickRate;
            if (_lastDelayMs != null) JitterMs += (Math.Abs(delayMs - _lastDelayMs.Value) - JitterMs) / Smoothing;
            _lastDelayMs = delayMs;
        }

        /// <summary>The next tick may belong to another match.</summary>
        public void Restart()
        {
            _lastDelayMs = null;
            JitterMs = 0;
        }
    }
}
