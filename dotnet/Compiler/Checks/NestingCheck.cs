using System.Collections.Generic;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Text;
using Parlor.Host;

namespace Parlor.Compiler.Checks;

/// <summary>Refuses code so deep that Roslyn could overflow the server's stack, or take minutes.</summary>
internal static class NestingCheck
{
    private const int MaxBrackets = 200;

    /// <summary>Each `else if`, and each call in a chain, is two levels.</summary>
    private const int MaxLevels = 2000;

    /// <summary>It needs only the text, because the parser itself cannot take such brackets.</summary>
    public static void CheckBrackets(SourceFile file, Problems problems)
    {
        int depth = 0;
        foreach (SyntaxToken token in SyntaxFactory.ParseTokens(file.Text))
        {
            if (token.Text is "(" or "[" or "{") depth++;
            if (token.Text is ")" or "]" or "}" && depth > 0) depth--;
            if (depth <= MaxBrackets) continue;

            LinePositionSpan lines = SourceText.From(file.Text).Lines.GetLinePositionSpan(token.Span);
            problems.Add(Problem.Nesting, Location.Create(file.Name, token.Span, lines),
                $"Brackets are nested more than {MaxBrackets} deep. Move a part into a method or a variable.");
            return;
        }
    }

    public static void CheckChains(SyntaxTree tree, Problems problems)
    {
        var waiting = new Stack<(SyntaxNode Node, int Level)>([(tree.GetRoot(), 0)]);
        while (waiting.TryPop(out var next))
        {
            if (next.Level > MaxLevels)
            {
                problems.Add(Problem.Nesting, next.Node, "This chain of 'else if', calls or operators is too long. " +
                    "Use a switch or a table, or divide it into several statements.");
                return;
            }
            foreach (SyntaxNode child in next.Node.ChildNodes()) waiting.Push((child, next.Level + 1));
        }
    }
}
