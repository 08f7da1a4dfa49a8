using System;

namespace Parlor
{
    /// <summary>Which of the latest sequence numbers have been accepted.</summary>
    internal sealed class ReplayWindow
    {
        private const int Size = 256;

        // The highest number that was accepted with each remainder.
        private readonly long[] _accepted = new long[Size];

        public long Newest { get; private set; }

        public long Count { get; private set; }

        public bool IsNew(long sequence) =>
            sequence > 0 && sequence > Newest - Size && sequence > _accepted[sequence % Size];

        public void Accept(long sequence)
        {
            _accepted[sequence % Size] = sequence;
            Newest = Math.Max(Newest, sequence);
            Count++;
        }
    }
}
