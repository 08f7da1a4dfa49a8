using System;

namespace Parlor
{
    /// <summary>
    /// The functions of <see cref="Math"/> whose last bits differ between platforms, with the very same results as the
    /// server's, in C++ and in Lua. They allocate nothing.
    /// </summary>
    public static partial class StrictMath
    {
        // This folder repeats the server's src/math, operation for operation. That one explains the method.

        // double.NaN has other bits than the server's.
        private static readonly double NaN = BitConverter.Int64BitsToDouble(0x7ff8000000000000);

        private static readonly Wide[] ExpTerms = Inverses(15, Factorial);
        private static readonly Wide[] SinTerms = Inverses(9, i => Factorial(2 * i + 1));
        private static readonly Wide[] CosTerms = Inverses(10, i => Factorial(2 * i));
        private static readonly Wide[] AtanTerms = Inverses(13, i => 2 * i + 1);

        private static double Factorial(int n) => n < 2 ? 1 : Factorial(n - 1) * n;

        private static Wide[] Inverses(int count, Func<int, double> denominator)
        {
            var terms = new Wide[count];
            for (int i = 0; i < count; i++) terms[i] = new Wide(1) / new Wide(denominator(i));
            return terms;
        }

        private static Wide Polynomial(Wide[] terms, int wideTerms, Wide x)
        {
            double tail = 0;
            for (int i = terms.Length - 1; i >= wideTerms; i--) tail = Wide.Times(tail, x.High) + terms[i].High;
            Wide sum = new Wide(Wide.Times(tail, x.High)) + terms[wideTerms - 1];
            for (int i = wideTerms - 2; i >= 0; i--) sum = sum * x + terms[i];
            return sum;
        }

        private static double NearestWhole(double x) => Math.Floor(x + 0.5);

        private static bool HasMinusSign(double x) => BitConverter.DoubleToInt64Bits(x) < 0;

        private static bool IsFinite(double x) => Math.Abs(x) <= double.MaxValue;

        private static double PowerOfTwo(int exponent) => BitConverter.Int64BitsToDouble((long)(exponent + 1023) << 52);

        private static double Scaled(double x, int exponent)
        {
            int limited = Math.Max(-2000, Math.Min(exponent, 2000));
            return Wide.Times(Wide.Times(x, PowerOfTwo(limited / 2)), PowerOfTwo(limited - limited / 2));
        }

        private static int NearestExponent(double x)
        {
            if (x < PowerOfTwo(-1022)) return NearestExponent(x * PowerOfTwo(52)) - 52;
            int exponent = (int)(BitConverter.DoubleToInt64Bits(x) >> 52) - 1023;
            return x > PowerOfTwo(exponent) * 1.4142135623730951 ? exponent + 1 : exponent;
        }
    }
}
