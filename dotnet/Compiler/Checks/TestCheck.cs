using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Parlor.Compiler.Generator;

namespace Parlor.Compiler.Checks;

/// <summary>Refuses a test class that `parlor test` could not use.</summary>
internal static class TestCheck
{
    public static void Run(IEnumerable<AuthorsFile> files, Problems problems)
    {
        INamedTypeSymbol[] classes = files.SelectMany(file => file.Types)
            .Where(type => !type.IsAbstract)
            .Distinct<INamedTypeSymbol>(SymbolEqualityComparer.Default)
            .ToArray();
        INamedTypeSymbol? rules = classes.FirstOrDefault(type => type.IsRules());
        INamedTypeSymbol[] tests = classes.Where(type => BaseOf(type, "Parlor.Server.HandlerTest") != null).ToArray();
        foreach (INamedTypeSymbol test in tests)
        {
            if ((FormProblem(test, tests[0]) ?? TypesProblem(test, rules)) is { } problem)
            {
                problems.Add(Problem.Test, test.Locations[0], $"'{test.Name}' is a test, so {problem}");
            }
        }
    }

    private static string? FormProblem(INamedTypeSymbol test, INamedTypeSymbol first)
    {
        bool isInTests = test.Locations.All(place => FolderPart.Of(place.SourceTree!) == FolderPart.Tests);
        if (!isInTests) return "its file must be in Tests/.";
        if (!SymbolEqualityComparer.Default.Equals(test, first)) return $"'{first.Name}' cannot be one too.";
        bool canBeMade = !test.IsGenericType && test.InstanceConstructors.Any(one => one.Parameters.IsEmpty);
        return canBeMade ? null : "it needs a constructor without parameters, and cannot be generic.";
    }

    private static string? TypesProblem(INamedTypeSymbol test, INamedTypeSymbol? rules)
    {
        if (NearestBase(test, "Parlor.Server", "Test") is not { } given) return null;
        if (rules == null) return "in a folder without a game it must derive from HandlerTest.";

        INamedTypeSymbol wanted = NearestBase(rules, "Parlor.Rules", "Rules")!;
        bool isSameKind = (given.Name == "FrameTest") == rules.IsFrameRules();
        bool hasSameTypes = wanted.TypeArguments.Take(given.TypeArguments.Length)
            .SequenceEqual<ISymbol>(given.TypeArguments, SymbolEqualityComparer.Default);
        if (isSameKind && hasSameTypes) return null;
        IEnumerable<string> names =
            wanted.TypeArguments.Select(type => type.IsFromLibrary() ? type.Name : type.FullName());
        return $"it must derive from {wanted.Name.Replace("Rules", "Test")}<{string.Join(", ", names)}>.";
    }

    /// <summary>Each of these kinds has a class of rules and a class of tests, with the same type parameters.</summary>
    private static INamedTypeSymbol? NearestBase(INamedTypeSymbol type, string space, string suffix) =>
        BaseOf(type, $"{space}.Frame{suffix}") ?? BaseOf(type, $"{space}.Tick{suffix}") ??
        BaseOf(type, $"{space}.Game{suffix}");

    private static INamedTypeSymbol? BaseOf(INamedTypeSymbol type, string name) =>
        type.SelfAndBases().FirstOrDefault(one => one.FullName() == name);
}
