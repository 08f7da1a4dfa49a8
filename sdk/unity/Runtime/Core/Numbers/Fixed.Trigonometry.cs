using System;

namespace Parlor.Rules
{
    // Angles are in radians. The series work on "fine" numbers, which have 30 fraction bits.
    public readonly partial struct Fixed
    {
        private const int FineBits = 30;
        private const long FineOne = 1L << FineBits;
        private const long FineStep = FineOne / RawOne;
        private const long FinePi = 3373259426;

        // A phase is an angle in which 2^64 is a full turn. One step of an angle is this phase, with 64 fraction bits.
        private const ulong StepPhase = 0x000028BE60DB9391;
        private const ulong StepPhaseFraction = 0x054A7F09D5F47D4D;
        private const ulong QuarterTurn = 1UL << 62;
        private const ulong HalfTurn = 1UL << 63;

        public static Fixed Pi => FromFine(FinePi);

        public static Fixed Sin(Fixed angle) => SineOfPhase(PhaseOf(angle));

        public static Fixed Cos(Fixed angle) => SineOfPhase(unchecked(PhaseOf(angle) + QuarterTurn));

        public static Fixed Asin(Fixed sine) => Atan2(new Fixed(sine.Raw * FineStep), OtherSide(sine));

        public static Fixed Acos(Fixed cosine) => Atan2(OtherSide(cosine), new Fixed(cosine.Raw * FineStep));

        /// <summary>The angle from the x axis to a point, from -Pi to Pi. It is 0 for the origin.</summary>
        public static Fixed Atan2(Fixed y, Fixed x)
        {
            if (y.Raw == 0) return x.Raw < 0 ? Pi : Zero;
            long angle = y.Size <= x.Size ? FineAtan(y.Size, x.Size) : FinePi / 2 - FineAtan(x.Size, y.Size);
            if (x.Raw < 0) angle = FinePi - angle;
            return FromFine(y.Raw < 0 ? -angle : angle);
        }

        private static Fixed FromFine(long fine) =>
            Signed((ulong)((Math.Abs(fine) + FineStep / 2) / FineStep), fine < 0);

        // Whole turns overflow and are lost, so a large angle is as exact as a small one.
        private static ulong PhaseOf(Fixed angle)
        {
            ulong phase = unchecked(angle.Size * StepPhase + WideInteger.Product(angle.Size, StepPhaseFraction).High);
            return angle.Raw < 0 ? unchecked(0 - phase) : phase;
        }

        private static Fixed SineOfPhase(ulong phase)
        {
            ulong inHalf = phase % HalfTurn;
            long x = (long)WideInteger.Product(Math.Min(inHalf, HalfTurn - inHalf), 2 * FinePi).High;
            long square = (x * x) >> FineBits;

            // Taylor's series, from its last term to its first.
            long sum = FineOne;
            for (int n = 14; n > 0; n -= 2) sum = FineOne - ((sum * square) >> FineBits) / (n * (n + 1));
            long sine = (x * sum) >> FineBits;
            return FromFine(phase < HalfTurn ? sine : -sine);
        }

        private static long FineAtan(ulong shorter, ulong longer)
        {
            long x = (long)WideInteger.Product(shorter, FineOne).DividedBy(longer);

            // The series is slow near 1, so a larger angle is measured from the diagonal.
            bool isSteep = x > FineOne * 2 / 5;
            if (isSteep) x = (x - FineOne) * FineOne / (x + FineOne);
            long square = (x * x) >> FineBits;
            long sum = 0;
            for (int n = 21; n > 0; n -= 2) sum = FineOne / n - ((sum * square) >> FineBits);
            return (isSteep ? FinePi / 4 : 0) + x * sum / FineOne;
        }

        // The result is the other short side of a right triangle whose longest side is 1, in fine steps.
        private static Fixed OtherSide(Fixed value)
        {
            if (value.Size > RawOne) throw new ArgumentOutOfRangeException(nameof(value), "it must be from -1 to 1");
            ulong side = value.Size * FineStep;
            return Signed(new WideInteger(0, FineOne * FineOne - side * side).Sqrt(), false);
        }
    }
}
