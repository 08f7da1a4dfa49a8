using System;
using System.Globalization;

namespace Parlor.Rules
{
    /// <summary>
    /// A number in steps of 1/65536, up to about 1.4e14 either way, that gives the same results on every machine. A
    /// result is rounded to the nearest step, with halves away from zero. One that is too large stops at
    /// <see cref="MaxValue"/> or <see cref="MinValue"/>. Write a constant as `(Fixed)0.25`.
    /// </summary>
    public readonly partial struct Fixed : IEquatable<Fixed>, IComparable<Fixed>
    {
        public const int FractionBits = 16;

        private const long RawOne = 1L << FractionBits;
        private const long FractionMask = RawOne - 1;

        private Fixed(long raw)
        {
            Raw = raw;
        }

        public static Fixed Zero => default(Fixed);

        public static Fixed Half => new Fixed(RawOne / 2);

        public static Fixed One => new Fixed(RawOne);

        /// <summary>One step, which is the smallest number above zero.</summary>
        public static Fixed Epsilon => new Fixed(1);

        public static Fixed MaxValue => new Fixed(long.MaxValue);

        public static Fixed MinValue => new Fixed(long.MinValue);

        /// <summary>The number times 65536.</summary>
        public long Raw { get; }

        private ulong Size => unchecked((ulong)(Raw < 0 ? -Raw : Raw));

        public static Fixed FromRaw(long raw) => new Fixed(raw);

        public static implicit operator Fixed(int value) => new Fixed(value * RawOne);

        public static explicit operator Fixed(long value) => Scale(new Fixed(value), One, Epsilon);

        /// <summary>The same double always gives the same result. NaN gives zero.</summary>
        public static explicit operator Fixed(double value)
        {
            if (double.IsNaN(value)) return Zero;

            // Runtimes disagree about a cast that is out of range, and about rounding just below a half.
            double steps = Math.Abs(value) * RawOne;
            if (steps >= long.MaxValue) return value < 0 ? MinValue : MaxValue;
            long whole = (long)steps;
            return Signed((ulong)(steps - whole >= 0.5 ? whole + 1 : whole), value < 0);
        }

        /// <summary>Without this, C# would convert a decimal through `int`, and drop its fraction.</summary>
        public static explicit operator Fixed(decimal value)
        {
            if (Math.Abs(value) > long.MaxValue / RawOne + 1) return value < 0 ? MinValue : MaxValue;
            return Signed((ulong)Math.Round(Math.Abs(value) * RawOne, MidpointRounding.AwayFromZero), value < 0);
        }

        /// <summary>Drops the fraction, and stops at the limits of `int`.</summary>
        public static explicit operator int(Fixed value) =>
            (int)Math.Max(int.MinValue, Math.Min(value.Raw / RawOne, int.MaxValue));

        /// <summary>Drops the fraction.</summary>
        public static explicit operator long(Fixed value) => value.Raw / RawOne;

        public static explicit operator double(Fixed value) => (double)value.Raw / RawOne;

        public static explicit operator float(Fixed value) => (float)(double)value;

        public static Fixed operator +(Fixed a, Fixed b)
        {
            long sum = unchecked(a.Raw + b.Raw);
            if (((a.Raw ^ sum) & (b.Raw ^ sum)) >= 0) return new Fixed(sum);
            return a.Raw < 0 ? MinValue : MaxValue;
        }

        public static Fixed operator -(Fixed a, Fixed b)
        {
            long difference = unchecked(a.Raw - b.Raw);
            if (((a.Raw ^ b.Raw) & (a.Raw ^ difference)) >= 0) return new Fixed(difference);
            return a.Raw < 0 ? MinValue : MaxValue;
        }

        public static Fixed operator -(Fixed a) => Zero - a;

        public static Fixed operator *(Fixed a, Fixed b)
        {
            WideInteger product = WideInteger.Product(a.Size, b.Size) + new WideInteger(0, RawOne / 2);
            bool fits = product.High < RawOne;
            ulong size = fits ? (product.High << (64 - FractionBits)) | (product.Low >> FractionBits) : ulong.MaxValue;
            return Signed(size, (a.Raw ^ b.Raw) < 0);
        }

        /// <summary>Throws <see cref="DivideByZeroException"/>, as for integers.</summary>
        public static Fixed operator /(Fixed a, Fixed b) => Scale(a, One, b);

        /// <summary>The result has the sign of `a`, as for integers.</summary>
        public static Fixed operator %(Fixed a, Fixed b) => Signed(a.Size % Divisor(b), a.Raw < 0);

        public static bool operator ==(Fixed a, Fixed b) => a.Raw == b.Raw;

        public static bool operator !=(Fixed a, Fixed b) => a.Raw != b.Raw;

        public static bool operator <(Fixed a, Fixed b) => a.Raw < b.Raw;

        public static bool operator >(Fixed a, Fixed b) => a.Raw > b.Raw;

        public static bool operator <=(Fixed a, Fixed b) => a.Raw <= b.Raw;

        public static bool operator >=(Fixed a, Fixed b) => a.Raw >= b.Raw;

        public int CompareTo(Fixed other) => Raw.CompareTo(other.Raw);

        public bool Equals(Fixed other) => Raw == other.Raw;

        public override bool Equals(object obj) => obj is Fixed other && Equals(other);

        public override int GetHashCode() => Raw.GetHashCode();

        /// <summary>The shortest decimal that is nearest to this step, with a point in every culture.</summary>
        public override string ToString()
        {
            string whole = (Raw < 0 ? "-" : "") + (Size >> FractionBits).ToString(CultureInfo.InvariantCulture);
            long fraction = (long)(Size & FractionMask);
            if (fraction == 0) return whole;
            for (long scale = 10; ; scale *= 10)
            {
                long digits = (fraction * scale + RawOne / 2) / RawOne;
                if ((digits * RawOne + scale / 2) / scale != fraction) continue;

                // Adding the scale keeps the leading zeros.
                return whole + "." + (scale + digits).ToString(CultureInfo.InvariantCulture).Remove(0, 1);
            }
        }

        /// <summary>Gives `value * numerator / denominator`, rounded only once.</summary>
        internal static Fixed Scale(Fixed value, Fixed numerator, Fixed denominator)
        {
            ulong size = WideInteger.Product(value.Size, numerator.Size).DividedBy(Divisor(denominator));
            return Signed(size, (value.Raw ^ numerator.Raw ^ denominator.Raw) < 0);
        }

        // Whether a division by zero throws under IL2CPP depends on a setting, so it is checked here.
        private static ulong Divisor(Fixed value) => value.Raw != 0 ? value.Size : throw new DivideByZeroException();

        private static Fixed Signed(ulong size, bool isNegative)
        {
            if (size > long.MaxValue) return isNegative ? MinValue : MaxValue;
            return new Fixed(isNegative ? -(long)size : (long)size);
        }
    }
}
