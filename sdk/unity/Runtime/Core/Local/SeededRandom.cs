using System.Globalization;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>
    /// SplitMix64, whose numbers are the same on every runtime. Offline there is nobody to keep them secret from.
    /// </summary>
    internal sealed class SeededRandom : RoomRandom
    {
        public SeededRandom(long seed)
        {
            State = unchecked((ulong)seed);
        }

        public ulong State { get; set; }

        public SeededRandom Fork() => new SeededRandom(unchecked((long)NextBits()));

        public string NextId() => (NextBits() >> 16).ToString("x12", CultureInfo.InvariantCulture);

        internal override ulong NextBits()
        {
            unchecked
            {
                State += 0x9e3779b97f4a7c15;
                ulong bits = (State ^ (State >> 30)) * 0xbf58476d1ce4e5b9;
                bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
                return bits ^ (bits >> 31);
            }
        }
    }
}
