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
        INamedTypeSymbol? ofTicks = BaseOf(test, "Parlor.Server.TickTest");
        if ((ofTicks ?? BaseOf(test, "Parlor.Server.GameTest")) is not { } given) return null;
        if (rules == null) return "in a folder without a game it must derive from HandlerTest.";

        INamedTypeSymbol? tickRules = BaseOf(rules, "Parlor.Rules.TickRules");
        IEnumerable<ITypeSymbol> wanted = (tickRules ?? BaseOf(rules, "Parlor.Rules.GameRules")!).TypeArguments;
        IEnumerable<ITypeSymbol> compared = ofTicks == null ? wanted.Take(3) : wanted;
        if (compared.SequenceEqual<ISymbol>(given.TypeArguments, SymbolEqualityComparer.Default)) return null;
        IEnumerable<string> names = wanted.Select(type => type.IsFromLibrary() ? type.Name : type.FullName());
        return $"it must derive from {(tickRules == null ? "GameTest" : "TickTest")}<{string.Join(", ", names)}>.";
    }

    private static INamedTypeSymbol? BaseOf(INamedTypeSymbol type, string name) =>
        type.SelfAndBases().FirstOrDefault(one => one.FullName() == name);
}
