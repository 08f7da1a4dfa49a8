using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Parlor.Tests
{
    internal sealed class StrictMathTests : Fixture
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

        public void EachFunctionGivesTheServersBitsAndAllocatesNothing()
        {
            var called = new HashSet<string>();
            foreach (JObject line in File.ReadLines("tests/vectors/math.jsonl").Select(JObject.Parse))
            {
                string name = (string)line["call"];
                double x = NumberOf(line["args"].First);
                double y = NumberOf(line["args"].Last);
                long bits = BitConverter.DoubleToInt64Bits(Functions[name](x, y));
                Equal($"{name}{line["args"]}: {bits:x16}", $"{name}{line["args"]}: {line["result"]}");

                long before = GC.GetAllocatedBytesForCurrentThread();
                Functions[name](x, y);
                Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
                called.Add(name);
            }
            Equal(called.Count, Functions.Count);
        }

        private static double NumberOf(JToken hex) => BitConverter.Int64BitsToDouble(Convert.ToInt64((string)hex, 16));
    }
}
