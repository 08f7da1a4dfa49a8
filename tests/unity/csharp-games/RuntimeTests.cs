using System;
using System.Diagnostics;
using System.IO;
using System.Linq;

namespace Parlor.Tests
{
    internal sealed class RuntimeTests : Fixture
    {
        public void ASeededMatchHasTheSameSavedStatesOnDotNetAndOnMono()
        {
            string dotnet = Path.Combine(Environment.GetEnvironmentVariable("DOTNET_ROOT"), "dotnet");
            string[] onDotNet = SeededMatches(dotnet, seed: 1);
            string[] onMono = SeededMatches("mono", seed: 1);
            int same = onMono.Zip(onDotNet, string.Equals).TakeWhile(isSame => isSame).Count();
            Equal(same, Math.Max(onMono.Length, onDotNet.Length));

            Expect(onMono.Contains("highcard ended with 5 points"), "all tricks to be played");
            Expect(onMono.Last() != "snowball ended with 0 points", "hits");
            Expect(onMono.Distinct().Count() > 100, "many states");
            Expect(!SeededMatches("mono", seed: 2).SequenceEqual(onMono), "another seed to give other matches");
        }

        private static string[] SeededMatches(string runtime, int seed)
        {
            string program = Path.Combine(AppDomain.CurrentDomain.BaseDirectory, "SeededMatches.exe");
            using Process process = Process.Start(new ProcessStartInfo(runtime, $"\"{program}\" {seed}")
            {
                UseShellExecute = false,
                RedirectStandardOutput = true,
            });
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            Equal(process.ExitCode, 0);
            return output.TrimEnd().Split('\n');
        }
    }
}
