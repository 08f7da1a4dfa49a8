using System;
using System.Diagnostics;
using System.Linq;
using System.Reflection;

namespace Parlor.Tests;

/// <summary>Each public static method of a public class whose name ends in "Tests" is a test.</summary>
internal static class Runner
{
    private static int Main(string[] args)
    {
        MethodInfo[] tests = typeof(Runner).Assembly.GetExportedTypes()
            .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => args.All(NameOf(test).Contains))
            .ToArray();
        int failures = tests.Count(test => !Passes(test));
        Console.WriteLine($"{tests.Length} tests, {failures} failed");
        return failures == 0 && tests.Length > 0 ? 0 : 1;
    }

    private static string NameOf(MethodInfo test) => $"{test.DeclaringType!.Name}.{test.Name}";

    private static bool Passes(MethodInfo test)
    {
        var clock = Stopwatch.StartNew();
        try
        {
            test.CreateDelegate<Action>()();
            Console.WriteLine($"ok    {NameOf(test)} ({clock.ElapsedMilliseconds} ms)");
            return true;
        }
        catch (Exception error)
        {
            Console.WriteLine($"FAIL  {NameOf(test)}\n{error}");
            return false;
        }
    }
}
