using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    public static class StrictMathTests
    {
        // A function of one argument ignores the second.
        private static readonly Dictionary<string, Func<double, double, double>> Functions =
            new Dictionary<string, Func<double, double, double>>
            {
                { "sin", (x, _) => StrictMath.Sin(x) },
                { "cos", (x, _) => StrictMath.Cos(x) },
                { "tan", (x, _) => StrictMath.Tan(x) },
                { "asin", (x, _) => StrictMath.Asin(x) },
                { "acos", (x, _) => StrictMath.Acos(x) },
                { "atan", (x, _) => StrictMath.Atan(x) },
                { "atan2", StrictMath.Atan2 },
                { "exp", (x, _) => StrictMath.Exp(x) },
                { "log", (x, _) => StrictMath.Log(x) },
                { "log2", (x, _) => StrictMath.Log2(x) },
                { "log10", (x, _) => StrictMath.Log10(x) },
                { "pow", StrictMath.Pow },
            };

        public static void EachFunctionGivesTheServersBitsAndAllocatesNothing() =>
            Vectors.Check("math", Functions, (function, args) =>
            {
                double x = NumberOf(args.First());
                double y = NumberOf(args.Last());
                long bits = BitConverter.DoubleToInt64Bits(function(x, y));

                long before = GC.GetAllocatedBytesForCurrentThread();
                function(x, y);
                Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
                return $"{bits:x16}";
            });

        private static double NumberOf(string hex) => BitConverter.Int64BitsToDouble(Convert.ToInt64(hex, 16));
    }
}
