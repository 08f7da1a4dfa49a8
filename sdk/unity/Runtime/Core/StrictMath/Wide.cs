namespace Parlor
{
    /// <summary>A double-double: the number High + Low, with about twice the precision of a double.</summary>
    internal readonly struct Wide
    {
        public readonly double High;
        public readonly double Low;

        public Wide(double high, double low = 0)
        {
            High = high;
            Low = low;
        }

        public double Rounded => High + Low;

        public Wide Normalized => ExactSum(High, Low);

        /// <summary>
        /// Every product that goes into a sum is made here. The cast tells the runtime to round it to a double. The
        /// call keeps it out of the sum's expression, where the C++ compiler behind IL2CPP might fuse the two.
        /// </summary>
        public static double Times(double a, double b) => (double)(a * b);

        public static Wide ExactSum(double a, double b)
        {
            double sum = (double)(a + b);
            double fromB = (double)(sum - a);
            return new Wide(sum, (a - (double)(sum - fromB)) + (b - fromB));
        }

        public static Wide ExactProduct(double a, double b)
        {
            double product = Times(a, b);
            double a1 = UpperHalf(a);
            double a2 = a - a1;
            double b1 = UpperHalf(b);
            double b2 = b - b1;
            return new Wide(product, Times(a1, b1) - product + Times(a1, b2) + Times(a2, b1) + Times(a2, b2));
        }

        public static Wide operator -(Wide a) => new Wide(-a.High, -a.Low);

        public static Wide operator +(Wide a, Wide b)
        {
            Wide sum = ExactSum(a.High, b.High);
            return new Wide(sum.High, sum.Low + (a.Low + b.Low));
        }

        public static Wide operator -(Wide a, Wide b) => a + -b;

        public static Wide operator *(Wide a, Wide b)
        {
            Wide product = ExactProduct(a.High, b.High);
            return new Wide(product.High, product.Low + (Times(a.High, b.Low) + Times(a.Low, b.High)));
        }

        public static Wide operator /(Wide a, Wide b)
        {
            double quotient = a.High / b.High;
            return new Wide(quotient, (a - b * new Wide(quotient)).Rounded / b.High);
        }

        private static double UpperHalf(double a)
        {
            double spread = Times(a, 134217729); // 2^27 + 1
            return spread - (double)(spread - a);
        }
    }
}
