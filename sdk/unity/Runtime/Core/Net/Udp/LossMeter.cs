using System;

namespace Parlor
{
    /// <summary>Finds the loss in one direction, from the highest number that arrived and how many did.</summary>
    internal sealed class LossMeter
    {
        private const int Window = 64;

        private long _newest;
        private long _received;

        /// <summary>From 0 to 1, in the last whole window.</summary>
        public double Loss { get; private set; }

        /// <summary>True if that ends a window.</summary>
        public bool Update(long newest, long received)
        {
            if (newest - _newest < Window) return false;
            // A datagram that was late for its own window counts in the next.
            double loss = Math.Max(0, Math.Min(1, 1 - (double)(received - _received) / (newest - _newest)));
            Restart(newest, received);
            Loss = loss;
            return true;
        }

        public void Restart(long newest, long received)
        {
            _newest = newest;
            _received = received;
            Loss = 0;
        }
    }
}
