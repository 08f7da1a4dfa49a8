using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Parlor.Compiler.Generator;

/// <summary>The class that has a game's rules, and what its declaration says about the game.</summary>
internal sealed class RulesClass
{
    private RulesClass(INamedTypeSymbol symbol) => Symbol = symbol;

    public INamedTypeSymbol Symbol { get; }

    public bool HasTurns => Base(Symbol, "TurnRules") != null;

    public bool HasFrames => Base(Symbol, "FrameRules") != null;

    /// <summary>The members of `Parlor.Rules.Traits` that it has.</summary>
    public IEnumerable<string> Traits
    {
        get
        {
            if (Override("Bot") != null) yield return "OverridesBot";
            if (Override("OnClock") != null) yield return "OverridesOnClock";
            if (Override("Upgrade") != null) yield return "OverridesUpgrade";
            if (Override("ViewFor") is { Parameters: [_, var seat, _] } viewFor && !Mentions(viewFor, seat.Name))
            {
                yield return "HasOneView";
            }
        }
    }

    /// <summary>Null unless it implements `IPrediction`.</summary>
    public ITypeSymbol? Own =>
        Symbol.AllInterfaces.FirstOrDefault(each => Names.Full(each) == "Parlor.Rules.IPrediction")?.TypeArguments[1];

    /// <summary>Null if the folder has none that code can be added to.</summary>
    public static RulesClass? Find(SourceTypes source, ErrorList errors)
    {
        INamedTypeSymbol[] found = [.. source.All.Where(type => !type.IsAbstract && IsRules(type))];
        if (found.Length == 0) return null;
        foreach (INamedTypeSymbol other in found.Skip(1))
        {
            errors.Add(
                ErrorCode.TwoRulesClasses,
                other,
                $"a folder has one game, and {found[0].Name} is its rules; give {other.Name} a folder of its own");
        }
        if (FaultOf(found[0]) is not string fault) return new RulesClass(found[0]);
        errors.Add(ErrorCode.RulesClass, found[0], $"Parlor adds code to {found[0].Name}; {fault}");
        return null;
    }

    /// <summary>What it has given for a type parameter of its bases, such as "TView". Null if they have none.</summary>
    public ITypeSymbol? Argument(string parameter) => SourceTypes.WithBases(Symbol)
        .Where(LibraryTypes.IsParlors)
        .SelectMany(type => type.TypeArguments.Where((_, index) => type.TypeParameters[index].Name == parameter))
        .FirstOrDefault();

    /// <summary>The author's own override that is in effect, or null.</summary>
    public IMethodSymbol? Override(string name) =>
        Members(name).OfType<IMethodSymbol>().FirstOrDefault(OverridesParlors);

    public IEnumerable<ISymbol> Members(string name) =>
        SourceTypes.WithBases(Symbol).Where(SourceTypes.IsDeclared).SelectMany(type => type.GetMembers(name));

    private static bool IsRules(INamedTypeSymbol type) => (Base(type, "GameRules") ?? Base(type, "FrameRules")) != null;

    private static bool OverridesParlors(IMethodSymbol method) =>
        method.OverriddenMethod is IMethodSymbol overridden &&
        (LibraryTypes.IsParlors(overridden.ContainingType) || OverridesParlors(overridden));

    private static INamedTypeSymbol? Base(INamedTypeSymbol type, string name) => SourceTypes.WithBases(type)
        .FirstOrDefault(each => each is not IErrorTypeSymbol && each.Name == name && LibraryTypes.IsParlors(each));

    private static string? FaultOf(INamedTypeSymbol type)
    {
        if (!SourceTypes.IsShared(type)) return "move it out of Server and Tests, so that Unity has it too";
        if (type.ContainingType != null) return $"move it out of {type.ContainingType.Name}";
        if (type.IsGenericType) return "it must not be generic, unless it is abstract";
        if (type.InstanceConstructors.All(each => each.Parameters.Any())) return $"add `public {type.Name}() {{ }}`";
        bool isPartial = type.DeclaringSyntaxReferences[0].GetSyntax() is TypeDeclarationSyntax declaration &&
            declaration.Modifiers.Any(SyntaxKind.PartialKeyword);
        return isPartial ? null : $"declare it as `partial class {type.Name}`";
    }

    // Going by the name alone can err only on the safe side, where each seat gets a view of its own.
    private static bool Mentions(IMethodSymbol method, string name) => method.DeclaringSyntaxReferences
        .SelectMany(each => each.GetSyntax().DescendantNodes())
        .Any(node => node is IdentifierNameSyntax identifier && identifier.Identifier.ValueText == name);
}
