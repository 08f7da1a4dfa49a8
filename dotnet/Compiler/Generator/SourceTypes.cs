using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Parlor.Compiler.Generator;

/// <summary>The types that the author has declared, in the order of their files and lines.</summary>
internal sealed class SourceTypes(Compilation compilation, IReadOnlyCollection<SyntaxTree> authorsTrees)
{
    public IReadOnlyList<INamedTypeSymbol> All { get; } = Inside(compilation.Assembly.GlobalNamespace)
        .Where(type => authorsTrees.Contains(type.Locations[0].SourceTree))
        .OrderBy(type => type.Locations[0].SourceTree!.FilePath, StringComparer.Ordinal)
        .ThenBy(type => type.Locations[0].SourceSpan.Start)
        .ToArray();

    public static bool IsDeclared(ITypeSymbol type) => type.Locations.Any(location => location.IsInSource);

    /// <summary>Unity has it too. That is so for all of Parlor's types that a field can have.</summary>
    public static bool IsShared(ITypeSymbol type) =>
        type.Locations.Any(at => at.SourceTree == null || FolderPart.Of(at.SourceTree) == FolderPart.Shared);

    /// <summary>The type itself, its base, that one's base, and so on.</summary>
    public static IEnumerable<INamedTypeSymbol> WithBases(INamedTypeSymbol type)
    {
        for (INamedTypeSymbol? each = type; each != null; each = each.BaseType) yield return each;
    }

    /// <summary>A generic subclass is given if it derives from any form of a generic base.</summary>
    public IEnumerable<INamedTypeSymbol> SubclassesOf(INamedTypeSymbol type) =>
        All.Where(each => WithBases(each).Skip(1).Any(found => each.IsGenericType
            ? SymbolEqualityComparer.Default.Equals(found.OriginalDefinition, type.OriginalDefinition)
            : SymbolEqualityComparer.Default.Equals(found, type)));

    /// <summary>The constant that a field or a property is initialized with, or null.</summary>
    public object? InitialConstant(ISymbol member)
    {
        ExpressionSyntax? initial = member.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() switch
        {
            VariableDeclaratorSyntax field => field.Initializer?.Value,
            PropertyDeclarationSyntax property => property.Initializer?.Value,
            _ => null,
        };
        if (initial is null or BaseObjectCreationExpressionSyntax or ArrayCreationExpressionSyntax) return null;
        return compilation.GetSemanticModel(initial.SyntaxTree).GetConstantValue(initial).Value;
    }

    private static IEnumerable<INamedTypeSymbol> Inside(INamespaceOrTypeSymbol outer)
    {
        IEnumerable<INamespaceOrTypeSymbol> inner =
            outer is INamespaceSymbol space ? space.GetMembers() : outer.GetTypeMembers();
        return inner.OfType<INamedTypeSymbol>().Concat(inner.SelectMany(Inside));
    }
}
