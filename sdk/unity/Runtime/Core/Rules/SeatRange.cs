namespace Parlor.Rules
{
    /// <summary>How many players a match needs, and how many it can have. A number means that many exactly.</summary>
    public readonly struct SeatRange
    {
        public SeatRange(int min, int max)
        {
            Min = min;
            Max = max;
        }

        /// <summary>0 means that every seat must be taken.</summary>
        public int Min { get; }

        public int Max { get; }

        public static implicit operator SeatRange(int seats) => new SeatRange(0, seats);
    }
}
