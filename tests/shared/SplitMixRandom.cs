using Parlor.Rules;

namespace Parlor.Tests
{
    /// <summary>SplitMix64. Unlike `System.Random`, it promises the same numbers on every runtime.</summary>
    internal sealed class SplitMixRandom : RoomRandom
    {
        private ulong _state;

        public SplitMixRandom(long seed)
        {
            _state = (ulong)seed;
        }

        internal override ulong NextBits()
        {
            ulong bits = _state += 0x9E3779B97F4A7C15;
            bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
            bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
            return bits ^ (bits >> 31);
        }
    }
}
