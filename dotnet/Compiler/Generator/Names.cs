using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Parlor.Compiler.Generator;

/// <summary>How types and members are named on the wire, in generated code and in messages.</summary>
internal static class Names
{
    private static readonly SymbolDisplayFormat CodeFormat = SymbolDisplayFormat.FullyQualifiedFormat
        .AddMiscellaneousOptions(SymbolDisplayMiscellaneousOptions.ExpandValueTuple);

    private static readonly SymbolDisplayFormat IdentityFormat =
        CodeFormat.AddMiscellaneousOptions(SymbolDisplayMiscellaneousOptions.IncludeNullableReferenceTypeModifier);

    /// <summary>It means the same in any scope, and is valid in C# 7.2.</summary>
    public static string InCode(ITypeSymbol type) => type.ToDisplayString(CodeFormat);

    /// <summary>Unlike the runtime, it tells `List&lt;Card?&gt;` from `List&lt;Card&gt;`.</summary>
    public static string Identity(ITypeSymbol type) =>
        type.WithNullableAnnotation(NullableAnnotation.NotAnnotated).ToDisplayString(IdentityFormat);

    public static string InMessage(ITypeSymbol type) => type.WithNullableAnnotation(NullableAnnotation.NotAnnotated)
        .ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat);

    /// <summary>With its namespace and without its type arguments, as in `System.Collections.Generic.List`.</summary>
    public static string Full(ISymbol symbol) =>
        symbol.ContainingSymbol is null or INamespaceSymbol { IsGlobalNamespace: true }
            ? symbol.Name
            : Full(symbol.ContainingSymbol) + "." + symbol.Name;

    public static string Identifier(string name) =>
        SyntaxFacts.GetKeywordKind(name) == SyntaxKind.None ? name : "@" + name;

    public static string Literal(string text) => SymbolDisplay.FormatLiteral(text, quote: true);
}
