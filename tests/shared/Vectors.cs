using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Parlor.Tests
{
    /// <summary>Reads a file of tests/vectors whose lines have a `call`, its `args` and a `result`, as texts.</summary>
    internal static class Vectors
    {
        private static readonly Regex Line =
            new Regex(@"^\{'call':'(\w+)','args':\[(?:'([^']*)',?)*\],'result':'([^']*)'\}$".Replace('\'', '"'));

        /// <summary>Every line must give its result, and every function must have a line.</summary>
        public static void Check<T>(string name, Dictionary<string, T> functions, Func<T, string[], string> run)
        {
            var called = new HashSet<string>();
            foreach (string line in File.ReadLines($"tests/vectors/{name}.jsonl"))
            {
                GroupCollection parts = Line.Match(line).Groups;
                string[] args = parts[2].Captures.Cast<Capture>().Select(arg => arg.Value).ToArray();
                string result = run(functions[parts[1].Value], args);
                Expect.True(result == parts[3].Value, $"{line}\nbut found: {result}");
                called.Add(parts[1].Value);
            }
            Expect.Equal(functions.Count, called.Count);
        }

        public static long Integer(string text) => long.Parse(text, CultureInfo.InvariantCulture);

        public static string Text(IEnumerable<long> integers) =>
            string.Join(" ", integers.Select(integer => integer.ToString(CultureInfo.InvariantCulture)));
    }
}
