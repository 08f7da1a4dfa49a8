using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;
using Parlor.Host;

namespace Parlor.Compiler.Checks;

/// <summary>Refuses brackets so deep that Roslyn's parser could overflow the server's stack.</summary>
internal static class NestingCheck
{
    private const int MaxDepth = 200;

    public static void Run(SourceFile file, Problems problems)
    {
        int depth = 0;
        foreach (SyntaxToken token in SyntaxFactory.ParseTokens(file.Text))
        {
            if (token.Text is "(" or "[" or "{") depth++;
            if (token.Text is ")" or "]" or "}" && depth > 0) depth--;
            if (depth <= MaxDepth) continue;

            LinePositionSpan lines = SourceText.From(file.Text).Lines.GetLinePositionSpan(token.Span);
            problems.Add(Problem.Nesting, Location.Create(file.Name, token.Span, lines),
                $"Brackets are nested more than {MaxDepth} deep. Move a part into a method or a variable.");
            return;
        }
    }
}
