using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>
    /// Measures the jitter of recent ticks or frames. Each is given by its origin: the time at which number 0 would
    /// have arrived with the same delay.
    /// </summary>
    internal sealed class Arrivals
    {
        public const int Kept = 60;

        private const double OnTimeShare = 0.95;

        private readonly Queue<double> _origins = new Queue<double>(Kept);
        private readonly List<double> _sorted = new List<double>(Kept);
        private readonly double _maxJitterMs;

        public Arrivals(double maxJitterMs)
        {
            _maxJitterMs = maxJitterMs;
        }

        public bool IsEmpty => _origins.Count == 0;

        /// <summary>All but the latest few came by this origin.</summary>
        public double LateOrigin { get; private set; }

        /// <summary>How much later that is than the median.</summary>
        public double JitterMs { get; private set; }

        public void Add(double origin)
        {
            if (_origins.Count == Kept) _sorted.Remove(_origins.Dequeue());
            _origins.Enqueue(origin);
            int place = _sorted.BinarySearch(origin);
            _sorted.Insert(place < 0 ? ~place : place, origin);
            LateOrigin = Math.Min(Percentile(OnTimeShare), Percentile(0.5) + _maxJitterMs);
            JitterMs = LateOrigin - Percentile(0.5);
        }

        public void Clear()
        {
            _origins.Clear();
            _sorted.Clear();
        }

        private double Percentile(double share) => _sorted[(int)Math.Ceiling(_sorted.Count * share) - 1];
    }
}
