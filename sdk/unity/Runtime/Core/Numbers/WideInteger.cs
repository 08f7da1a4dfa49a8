namespace Parlor.Rules
{
    /// <summary>An unsigned integer of 128 bits, which holds a product before it is rounded.</summary>
    internal readonly struct WideInteger
    {
        public readonly ulong High;
        public readonly ulong Low;

        public WideInteger(ulong high, ulong low)
        {
            High = high;
            Low = low;
        }

        public static WideInteger operator +(WideInteger a, WideInteger b)
        {
            ulong low = unchecked(a.Low + b.Low);
            return new WideInteger(a.High + b.High + (low < a.Low ? 1UL : 0UL), low);
        }

        public static WideInteger Product(ulong a, ulong b)
        {
            if ((a | b) <= uint.MaxValue) return new WideInteger(0, a * b);
            ulong low = (a & uint.MaxValue) * (b & uint.MaxValue);
            ulong first = (a >> 32) * (b & uint.MaxValue) + (low >> 32);
            ulong second = (a & uint.MaxValue) * (b >> 32) + (first & uint.MaxValue);
            return new WideInteger((a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), unchecked(a * b));
        }

        /// <summary>The nearest quotient, or `ulong.MaxValue` if it is more. The divisor is from 1 to 2^63.</summary>
        public ulong DividedBy(ulong divisor)
        {
            WideInteger dividend = this + new WideInteger(0, divisor / 2);
            if (dividend.High == 0) return dividend.Low / divisor;
            if (dividend.High >= divisor) return ulong.MaxValue;
            ulong remainder = dividend.High;
            ulong quotient = 0;
            for (int bit = 63; bit >= 0; bit--)
            {
                remainder = (remainder << 1) | ((dividend.Low >> bit) & 1);
                if (remainder < divisor) continue;
                remainder -= divisor;
                quotient |= 1UL << bit;
            }
            return quotient;
        }

        /// <summary>The nearest whole square root.</summary>
        public ulong Sqrt()
        {
            if (High == 0) return Sqrt(Low);
            ulong root = 0;
            for (ulong bit = 1UL << 63; bit != 0; bit >>= 1)
            {
                if (!Product(root | bit, root | bit).IsAbove(this)) root |= bit;
            }
            return IsAbove(Product(root, root + 1)) ? root + 1 : root;
        }

        private static ulong Sqrt(ulong remainder)
        {
            ulong root = 0;
            ulong bit = 1UL << 62;
            while (bit > remainder) bit >>= 2;
            for (; bit != 0; bit >>= 2)
            {
                ulong trial = root + bit;
                root >>= 1;
                if (remainder < trial) continue;
                remainder -= trial;
                root += bit;
            }
            return remainder > root ? root + 1 : root;
        }

        private bool IsAbove(WideInteger other) => High != other.High ? High > other.High : Low > other.Low;
    }
}
