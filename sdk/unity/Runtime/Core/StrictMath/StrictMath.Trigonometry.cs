using System;

namespace Parlor
{
    public static partial class StrictMath
    {
        private const double Tiny = 1e-9;
        private const double HalfPiRest = -1.4973849048591698e-33;
        private static readonly Wide HalfPi = new Wide(1.5707963267948966, 6.123233995736766e-17);

        // The first 1,200 bits of 2/pi, as digits of 48 bits.
        private static readonly long[] TwoOverPi =
        {
            0xa2f9836e4e44, 0x1529fc2757d1, 0xf534ddc0db62, 0x95993c439041, 0xfe5163abdebb,
            0xc561b7246e3a, 0x424dd2e00649, 0x2eea09d1921c, 0xfe1deb1cb129, 0xa73ee88235f5,
            0x2ebb4484e99c, 0x7026b45f7e41, 0x3991d6398353, 0x39f49c845f8b, 0xbdf9283b1ff8,
            0x97ffde05980f, 0xef2f118b5a0a, 0x6d1f6d367ecf, 0x27cb09b74f46, 0x3f669e5fea2d,
            0x7527bac7ebe5, 0xf17b3d0739f7, 0x8a5292ea6bfb, 0x5fb11f8d5d08, 0x56033046fc7b,
        };

        private static readonly Wide[] AtanOfQuarters =
        {
            new Wide(0, 0),
            new Wide(0.24497866312686414, 1.0698755618734451e-17),
            new Wide(0.4636476090008061, 2.2698777452961687e-17),
            new Wide(0.6435011087932844, 1.5834785051444286e-17),
            new Wide(0.7853981633974483, 3.061616997868383e-17),
        };

        public static double Sin(double x)
        {
            if (!IsFinite(x)) return NaN;
            if (Math.Abs(x) < Tiny) return x;
            Wide rest = Reduce(x, out int quarters);
            return Sine(quarters, rest).Rounded;
        }

        public static double Cos(double x)
        {
            if (!IsFinite(x)) return NaN;
            Wide rest = Reduce(x, out int quarters);
            return Sine(quarters + 1, rest).Rounded;
        }

        public static double Tan(double x)
        {
            if (!IsFinite(x)) return NaN;
            if (Math.Abs(x) < Tiny) return x;
            Wide rest = Reduce(x, out int quarters);
            return (Sine(quarters, rest) / Sine(quarters + 1, rest)).Rounded;
        }

        public static double Asin(double x)
        {
            if (double.IsNaN(x) || Math.Abs(x) > 1) return NaN;
            if (Math.Abs(x) < Tiny) return x;
            double angle = UpperAngle(new Wide(Math.Abs(x)), OtherLeg(x));
            return x < 0 ? -angle : angle;
        }

        public static double Acos(double x)
        {
            if (double.IsNaN(x) || Math.Abs(x) > 1) return NaN;
            return UpperAngle(OtherLeg(x), new Wide(x));
        }

        public static double Atan(double x) => Atan2(x, 1);

        public static double Atan2(double y, double x)
        {
            if (double.IsNaN(y) || double.IsNaN(x)) return NaN;
            if (HasMinusSign(y)) return -Atan2(-y, x);
            if (y == 0) return HasMinusSign(x) ? 2 * HalfPi.High : 0;
            if (double.IsInfinity(x)) return Atan2(double.IsInfinity(y) ? 1 : 0, x < 0 ? -1 : 1);
            if (double.IsInfinity(y)) return HalfPi.High;
            if (x > 0 && y / x < Tiny) return y / x;
            int k = NearestExponent(Math.Max(y, Math.Abs(x)));
            return UpperAngle(new Wide(Scaled(y, -k)), new Wide(Scaled(x, -k)));
        }

        private static void AddQuarters(ref int quarters, ref Wide rest, double added)
        {
            Wide sum = rest + new Wide(added - Wide.Times(4, Math.Truncate(added / 4)));
            double whole = NearestWhole(sum.High);
            quarters += (int)whole;
            rest = (sum - new Wide(whole)).Normalized;
        }

        private static Wide ReduceHuge(double x, out int quarters)
        {
            quarters = 0;
            var rest = new Wide(0);
            foreach (long digit in TwoOverPi)
            {
                x *= PowerOfTwo(-48);
                if (Math.Abs(x) < PowerOfTwo(-200)) break;
                Wide product = Wide.ExactProduct(x, digit);
                AddQuarters(ref quarters, ref rest, product.High);
                AddQuarters(ref quarters, ref rest, product.Low);
            }
            return rest * HalfPi;
        }

        private static Wide Reduce(double x, out int quarters)
        {
            if (Math.Abs(x) > 1e9) return ReduceHuge(x, out quarters);
            quarters = (int)NearestWhole(x / HalfPi.High);
            if (quarters == 0) return new Wide(x);
            Wide first = Wide.ExactProduct(quarters, HalfPi.High);
            Wide rest = Wide.ExactSum(x - first.High, -first.Low) - Wide.ExactProduct(quarters, HalfPi.Low);
            return (rest - new Wide(Wide.Times(quarters, HalfPiRest))).Normalized;
        }

        private static Wide Sine(int quarters, Wide rest)
        {
            Wide z = -(rest * rest);
            Wide value = (quarters & 1) == 0 ? rest * Polynomial(SinTerms, 2, z) : Polynomial(CosTerms, 3, z);
            return (quarters & 2) == 0 ? value : -value;
        }

        private static Wide FirstOctantAngle(Wide y, Wide x)
        {
            double quarters = NearestWhole(4 * y.High / x.High);
            var c = new Wide(quarters / 4);
            Wide ratio = (y - c * x).Normalized / (x + c * y);
            return AtanOfQuarters[(int)quarters] + ratio * Polynomial(AtanTerms, 1, -(ratio * ratio));
        }

        private static double UpperAngle(Wide y, Wide x)
        {
            Wide width = x.High < 0 ? -x : x;
            Wide angle = y.High > width.High ? HalfPi - FirstOctantAngle(width, y) : FirstOctantAngle(y, width);
            return (x.High < 0 ? HalfPi + HalfPi - angle : angle).Rounded;
        }

        private static Wide OtherLeg(double x)
        {
            Wide square = (new Wide(1) - Wide.ExactProduct(x, x)).Normalized;
            double root = Math.Sqrt(square.High);
            if (root == 0) return new Wide(0);
            return new Wide(root, (square - Wide.ExactProduct(root, root)).Rounded / (2 * root));
        }
    }
}
