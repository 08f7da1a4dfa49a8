using System;

namespace Parlor
{
    /// <summary>
    /// Says how far a predicting client runs ahead, so that an input reaches the server just before its frame. What
    /// prediction may not cover becomes a delay of the inputs.
    /// </summary>
    internal sealed class Lead
    {
        // The round trip lacks the time that the server takes to store a frame, so late inputs teach a margin.
        private const double MarginStepMs = 10;
        private const double MaxMarginMs = 100;
        private const double MarginDecay = 0.0005;

        // The clock needs this long to follow a greater margin.
        private const double SettleMs = 500;

        private readonly FrameOptions _options;
        private readonly double _frameMs;
        private double _marginMs = MarginStepMs;
        private double _raisedAt = double.NegativeInfinity;
        private double? _updatedAt;

        public Lead(FrameOptions options, int tickRate)
        {
            _options = options;
            _frameMs = 1000.0 / tickRate;
            DelayFrames = options.InputDelayFrames;
        }

        public double Frames { get; private set; }

        public int DelayFrames { get; private set; }

        public void InputWasLate(double now)
        {
            if (now - _raisedAt < SettleMs) return;
            _raisedAt = now;
            _marginMs = Math.Min(_marginMs + MarginStepMs, MaxMarginMs);
        }

        public void Update(double now, double roundTripMs, double jitterMs)
        {
            _marginMs = Math.Max(MarginStepMs, _marginMs - MarginDecay * (now - _updatedAt ?? 0));
            _updatedAt = now;

            // The jitter counts once for each direction.
            double needed = (roundTripMs + 2 * jitterMs + _marginMs) / _frameMs;
            double uncovered = needed - _options.MaxPredictedFrames;

            // The half frame keeps the delay from changing back and forth.
            if (uncovered > DelayFrames || uncovered < DelayFrames - 1.5)
            {
                DelayFrames = Math.Max(_options.InputDelayFrames, (int)Math.Ceiling(uncovered));
            }
            Frames = Math.Max(0, needed - DelayFrames);
        }
    }
}
