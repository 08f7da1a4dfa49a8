using System.Text;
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

    /// <summary>`HitPoints` is `hit_points`, `HPBonus` is `hp_bonus`, and `Player2Score` is `player2_score`.</summary>
    public static string SnakeCase(string name)
    {
        var snake = new StringBuilder();
        for (int index = 0; index < name.Length; index++)
        {
            if (index > 0 && char.IsUpper(name[index]) && name[index - 1] != '_')
            {
                bool nextIsLower = index + 1 < name.Length && char.IsLower(name[index + 1]);
                if (!char.IsUpper(name[index - 1]) || nextIsLower) snake.Append('_');
            }
            snake.Append(char.ToLowerInvariant(name[index]));
        }
        return snake.ToString();
    }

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
