using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Parlor.Compiler.Generator;

internal sealed record TypeUse(ITypeSymbol Type, Location At);

/// <summary>Finds the types that the author's code gives to Parlor to be stored or sent.</summary>
internal static class UsedTypes
{
    private const string ServerNamespace = "Parlor.Server";

    /// <summary>The type arguments in calls such as `room.Data&lt;T&gt;(seat)`.</summary>
    public static IEnumerable<TypeUse> InCalls(Compilation compilation, IEnumerable<SyntaxTree> trees)
    {
        // To bind a call takes time, so only those with a likely name are bound.
        HashSet<string> names = [.. ApiTypes(compilation).SelectMany(GenericMethods).Select(method => method.Name)];
        foreach (SyntaxTree tree in trees)
        {
            SemanticModel model = compilation.GetSemanticModel(tree);
            foreach (SimpleNameSyntax name in tree.GetRoot().DescendantNodes().OfType<SimpleNameSyntax>())
            {
                if (!names.Contains(name.Identifier.ValueText)) continue;
                if (model.GetSymbolInfo(name).Symbol is not IMethodSymbol method) continue;
                if (!IsApi(method.ContainingType)) continue;
                foreach (ITypeSymbol type in method.TypeArguments.SelectMany(Carried))
                {
                    yield return new TypeUse(type, name.GetLocation());
                }
            }
        }
    }

    /// <summary>The types that routes and the hooks of seats take and return.</summary>
    public static IEnumerable<TypeUse> OfHandlers(SourceTypes source) =>
        from method in source.All.SelectMany(type => type.GetMembers()).OfType<IMethodSymbol>()
        where method.IsStatic && method.GetAttributes().Any(each => HasTypedData(each.AttributeClass))
        from declared in method.Parameters.Select(parameter => parameter.Type).Append(method.ReturnType)
        from type in Carried(declared)
        select new TypeUse(type, method.Locations[0]);

    /// <summary>The type itself, or else those inside a type of the API, as in `SeatEntry&lt;T&gt;`.</summary>
    private static IEnumerable<ITypeSymbol> Carried(ITypeSymbol type)
    {
        if (type.SpecialType == SpecialType.System_Void) return [];
        if (!LibraryTypes.IsParlors(type) || LibraryTypes.IsSupported(type)) return [type];
        return ((INamedTypeSymbol)type).TypeArguments.SelectMany(Carried);
    }

    private static IEnumerable<INamedTypeSymbol> ApiTypes(Compilation compilation) =>
        compilation.GetTypeByMetadataName("Parlor.Game")!.ContainingNamespace.GetNamespaceMembers()
            .SelectMany(space => space.GetTypeMembers())
            .Where(IsApi);

    // The other generic methods of Parlor.Rules, such as Shuffle, only work on their arguments in memory.
    private static bool IsApi(INamedTypeSymbol type) =>
        IsInServerApi(type) || Names.Full(type) is "Parlor.Rules.ISeating" or "Parlor.Rules.IRoom";

    private static bool HasTypedData(INamedTypeSymbol? attribute) => IsInServerApi(attribute) &&
        attribute!.Name is "RouteAttribute" or "AdminRouteAttribute" or "OnEnterAttribute" or "OnExitAttribute";

    private static bool IsInServerApi(INamedTypeSymbol? type) =>
        type != null && LibraryTypes.IsParlors(type) && Names.Full(type.ContainingNamespace) == ServerNamespace;

    private static IEnumerable<IMethodSymbol> GenericMethods(INamedTypeSymbol type) =>
        type.GetMembers().OfType<IMethodSymbol>().Where(method => method.IsGenericMethod);
}
