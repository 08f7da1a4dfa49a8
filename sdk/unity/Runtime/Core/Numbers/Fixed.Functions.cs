using System;

namespace Parlor.Rules
{
    public readonly partial struct Fixed
    {
        public static Fixed Abs(Fixed value) => Signed(value.Size, false);

        /// <summary>Gives -1, 0 or 1.</summary>
        public static int Sign(Fixed value) => Math.Sign(value.Raw);

        public static Fixed Min(Fixed a, Fixed b) => a < b ? a : b;

        public static Fixed Max(Fixed a, Fixed b) => a > b ? a : b;

        public static Fixed Clamp(Fixed value, Fixed min, Fixed max)
        {
            if (max < min) throw new ArgumentOutOfRangeException(nameof(max), "it must not be below min");
            return Max(min, Min(value, max));
        }

        public static Fixed Floor(Fixed value) => new Fixed(value.Raw & ~FractionMask);

        public static Fixed Ceiling(Fixed value) => (value.Raw & FractionMask) == 0 ? value : Floor(value) + One;

        /// <summary>The nearest whole number, with halves away from zero.</summary>
        public static Fixed Round(Fixed value) => Signed((value.Size + RawOne / 2) / RawOne * RawOne, value.Raw < 0);

        public static Fixed Sqrt(Fixed value)
        {
            if (value.Raw < 0) throw new ArgumentOutOfRangeException(nameof(value), "it must not be below 0");
            return Signed(WideInteger.Product(value.Size, RawOne).Sqrt(), false);
        }

        /// <summary>As in Unity, `part` is kept within 0 to 1.</summary>
        public static Fixed Lerp(Fixed from, Fixed to, Fixed part) => LerpUnclamped(from, to, Clamp(part, Zero, One));

        public static Fixed LerpUnclamped(Fixed from, Fixed to, Fixed part) => from + (to - from) * part;

        /// <summary>Moves by at most `maxStep`, and never past the target.</summary>
        public static Fixed MoveTowards(Fixed current, Fixed target, Fixed maxStep)
        {
            if (Abs(target - current) <= maxStep) return target;
            return target < current ? current - maxStep : current + maxStep;
        }

        /// <summary>The squares are not rounded, so the length of a tiny or a huge vector is right too.</summary>
        internal static Fixed Length(Fixed x, Fixed y, Fixed z) =>
            Signed((Square(x) + Square(y) + Square(z)).Sqrt(), false);

        private static WideInteger Square(Fixed value) => WideInteger.Product(value.Size, value.Size);
    }
}
