using System;

namespace Parlor
{
    public static partial class StrictMath
    {
        private static readonly Wide Ln2 = new Wide(0.6931471805599453, 2.3190468138462996e-17);
        private static readonly Wide Ln10 = new Wide(2.302585092994046, -2.1707562233822494e-16);
        private static readonly Wide Log2E = new Wide(1) / Ln2;
        private static readonly Wide Log10E = new Wide(1) / Ln10;

        public static double Exp(double x) => double.IsNaN(x) ? NaN : ExpOf(new Wide(x));

        public static double Log(double x) => LogTimes(x, new Wide(1));

        public static double Log2(double x) => LogTimes(x, Log2E);

        public static double Log10(double x) => LogTimes(x, Log10E);

        public static double Pow(double x, double y)
        {
            if (y == 0 || x == 1) return 1;
            if (double.IsNaN(x) || double.IsNaN(y)) return NaN;
            if (y == 2) return Wide.Times(x, x);
            if (!HasMinusSign(x)) return UnsignedPower(x, y);
            if (!IsWhole(y)) return x == 0 || double.IsInfinity(x) ? UnsignedPower(-x, y) : NaN;
            return IsWhole(y / 2) ? UnsignedPower(-x, y) : -UnsignedPower(-x, y);
        }

        private static double ExpOf(Wide x)
        {
            if (Math.Abs(x.High) > 750) return x.High > 0 ? double.PositiveInfinity : 0;
            double k = NearestWhole(Wide.Times(x.High, Log2E.High));
            Wide rest = (x - Ln2 * new Wide(k)).Normalized;
            return Scaled(Polynomial(ExpTerms, 3, rest).Rounded, (int)k);
        }

        private static Wide LogOf(double x, int wideTerms)
        {
            int k = NearestExponent(x);
            double m = Scaled(x, -k);
            Wide ratio = new Wide(m - 1) / Wide.ExactSum(m, 1);
            Wide half = ratio * Polynomial(AtanTerms, wideTerms, ratio * ratio);
            return Ln2 * new Wide(k) + (half + half);
        }

        private static double LogTimes(double x, Wide factor)
        {
            if (double.IsNaN(x) || x < 0) return NaN;
            if (x == 0) return double.NegativeInfinity;
            if (double.IsInfinity(x)) return x;
            return (LogOf(x, 1) * factor).Rounded;
        }

        private static double WholePower(double x, int n)
        {
            int k = NearestExponent(x);
            double m = Scaled(x, -k);
            if (m == 1) return Scaled(1, k * n);
            var square = new Wide(m);
            var power = new Wide(n % 2 == 0 ? 1 : m);
            for (int bits = Math.Abs(n) / 2; bits > 0; bits /= 2)
            {
                square *= square;
                if (bits % 2 == 1) power *= square;
            }
            return Scaled((n < 0 ? new Wide(1) / power : power).Rounded, k * n);
        }

        private static bool IsWhole(double x) => Math.Floor(x) == x;

        private static double UnsignedPower(double x, double y)
        {
            if (y == 0.5) return Math.Sqrt(x);
            if (y == -1) return 1 / x;
            if (x == 1) return 1;
            if (x == 0 || double.IsInfinity(x)) return (x == 0) == (y < 0) ? double.PositiveInfinity : 0;
            if (IsWhole(y) && Math.Abs(y) <= 1024) return WholePower(x, (int)y);
            return ExpOf(LogOf(x, 3).Normalized * new Wide(y));
        }
    }
}
