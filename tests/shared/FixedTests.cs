using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Tests
{
    public static class FixedTests
    {
        // A vector's numbers are raw values. Those of a double are its bits.
        private static readonly Dictionary<string, Func<Fixed[], string>> Functions =
            new Dictionary<string, Func<Fixed[], string>>
            {
                { "add", a => Raw(a[0] + a[1]) },
                { "subtract", a => Raw(a[0] - a[1]) },
                { "multiply", a => Raw(a[0] * a[1]) },
                { "divide", a => Raw(a[0] / a[1]) },
                { "remainder", a => Raw(a[0] % a[1]) },
                { "negate", a => Raw(-a[0]) },
                { "abs", a => Raw(Fixed.Abs(a[0])) },
                { "floor", a => Raw(Fixed.Floor(a[0])) },
                { "ceiling", a => Raw(Fixed.Ceiling(a[0])) },
                { "round", a => Raw(Fixed.Round(a[0])) },
                { "sqrt", a => Raw(Fixed.Sqrt(a[0])) },
                { "to_int", a => Vectors.Text(new long[] { (int)a[0] }) },
                { "to_string", a => a[0].ToString() },
                { "to_double", a => Vectors.Text(new[] { BitConverter.DoubleToInt64Bits((double)a[0]) }) },
                { "from_double", a => Raw((Fixed)BitConverter.Int64BitsToDouble(a[0].Raw)) },
                { "sin", a => Raw(Fixed.Sin(a[0])) },
                { "cos", a => Raw(Fixed.Cos(a[0])) },
                { "asin", a => Raw(Fixed.Asin(a[0])) },
                { "acos", a => Raw(Fixed.Acos(a[0])) },
                { "atan2", a => Raw(Fixed.Atan2(a[0], a[1])) },
                { "magnitude2", a => Raw(Vec2(a, 0).Magnitude) },
                { "normalized2", a => Raw(Vec2(a, 0).Normalized) },
                { "clamp_magnitude2", a => Raw(FixedVec2.ClampMagnitude(Vec2(a, 0), a[2])) },
                { "dot2", a => Raw(FixedVec2.Dot(Vec2(a, 0), Vec2(a, 2))) },
                { "distance2", a => Raw(FixedVec2.Distance(Vec2(a, 0), Vec2(a, 2))) },
                { "lerp2", a => Raw(FixedVec2.Lerp(Vec2(a, 0), Vec2(a, 2), a[4])) },
                { "move_towards2", a => Raw(FixedVec2.MoveTowards(Vec2(a, 0), Vec2(a, 2), a[4])) },
                { "reflect2", a => Raw(FixedVec2.Reflect(Vec2(a, 0), Vec2(a, 2))) },
                { "magnitude3", a => Raw(Vec3(a, 0).Magnitude) },
                { "normalized3", a => Raw(Vec3(a, 0).Normalized) },
                { "clamp_magnitude3", a => Raw(FixedVec3.ClampMagnitude(Vec3(a, 0), a[3])) },
                { "dot3", a => Raw(FixedVec3.Dot(Vec3(a, 0), Vec3(a, 3))) },
                { "distance3", a => Raw(FixedVec3.Distance(Vec3(a, 0), Vec3(a, 3))) },
                { "lerp3", a => Raw(FixedVec3.Lerp(Vec3(a, 0), Vec3(a, 3), a[6])) },
                { "move_towards3", a => Raw(FixedVec3.MoveTowards(Vec3(a, 0), Vec3(a, 3), a[6])) },
                { "reflect3", a => Raw(FixedVec3.Reflect(Vec3(a, 0), Vec3(a, 3))) },
                { "cross3", a => Raw(FixedVec3.Cross(Vec3(a, 0), Vec3(a, 3))) },
            };

        public static void EachFunctionGivesItsVectors() =>
            Vectors.Check("fixed", Functions, (function, args) =>
                function(args.Select(arg => Fixed.FromRaw(Vectors.Integer(arg))).ToArray()));

        public static void EachKindOfLiteralKeepsItsFraction()
        {
            Expect.Equal("16384 16384 16384 -6554", Raw((Fixed)0.25, (Fixed)0.25f, (Fixed)0.25m, (Fixed)(-0.1m)));
            Expect.Equal("-196608 327680000000000 205887", Raw(-3, (Fixed)5000000000L, Fixed.Pi));
            Expect.Equal(Fixed.MaxValue, (Fixed)long.MaxValue);
            Expect.Equal(Fixed.MinValue, (Fixed)decimal.MinValue);
            Expect.Equal(-5000000000L, (long)(Fixed)(-5000000000.75));
            Expect.Equal(-1.5f, (float)(Fixed)(-1.5));
        }

        public static void ClampsAndStepsStopAtTheirEnds()
        {
            Expect.Equal("1 2 3", string.Join(" ", new[] { 0, 2, 9 }.Select(value => Fixed.Clamp(value, 1, 3))));
            Expect.Equal((Fixed)12.5, Fixed.Lerp(10, 20, (Fixed)0.25));
            Expect.Equal(20, Fixed.Lerp(10, 20, 2));
            Expect.Equal(30, Fixed.LerpUnclamped(10, 20, 2));
            Expect.Equal(7, Fixed.MoveTowards(10, 0, 3));
            Expect.Equal(11, Fixed.MoveTowards(10, 11, 3));
            Expect.Equal(FixedVec2.Up, FixedVec2.Perpendicular(FixedVec2.Right));
            Expect.Equal(FixedVec3.Forward, FixedVec3.Cross(FixedVec3.Right, FixedVec3.Up));
        }

        public static void AnArgumentWithNoResultThrows()
        {
            Expect.Throws<DivideByZeroException>(() => Raw(Fixed.One / 0));
            Expect.Throws<DivideByZeroException>(() => Raw(Fixed.MaxValue / 0));
            Expect.Throws<DivideByZeroException>(() => Raw(Fixed.One % 0));
            Expect.Throws<ArgumentOutOfRangeException>(() => Fixed.Sqrt(-Fixed.Epsilon));
            Expect.Throws<ArgumentOutOfRangeException>(() => Fixed.Acos(Fixed.One + Fixed.Epsilon));
            Expect.Throws<ArgumentOutOfRangeException>(() => Fixed.Clamp(0, 2, 1));
        }

        public static void TextIsTheSameInEveryCulture()
        {
            CultureInfo before = CultureInfo.CurrentCulture;
            var odd = (CultureInfo)CultureInfo.InvariantCulture.Clone();
            odd.NumberFormat.NumberDecimalSeparator = ",";
            odd.NumberFormat.NegativeSign = "~";
            CultureInfo.CurrentCulture = odd;
            string text = new FixedVec3((Fixed)(-1.05), 2, Fixed.Epsilon).ToString();
            CultureInfo.CurrentCulture = before;
            Expect.Equal("(-1.05, 2, 0.00002)", text);
        }

        private static FixedVec2 Vec2(Fixed[] args, int at) => new FixedVec2(args[at], args[at + 1]);

        private static FixedVec3 Vec3(Fixed[] args, int at) => new FixedVec3(args[at], args[at + 1], args[at + 2]);

        private static string Raw(FixedVec2 vector) => Raw(vector.X, vector.Y);

        private static string Raw(FixedVec3 vector) => Raw(vector.X, vector.Y, vector.Z);

        private static string Raw(params Fixed[] numbers) => Vectors.Text(numbers.Select(number => number.Raw));
    }
}
