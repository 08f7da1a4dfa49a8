using System.Collections.Generic;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Text;

namespace Parlor.Compiler.Guards;

/// <summary>
/// Changes to a file's text. None adds a line, so stack traces and breakpoints keep the author's lines.
/// </summary>
internal sealed class Edits
{
    public const string Guard = "global::Parlor.Host.Guard";

    private readonly List<Edit> _edits = [];

    /// <summary>Of two wraps around the same node, the first is the outer one.</summary>
    public void Wrap(SyntaxNode node, string before, string after)
    {
        TextSpan span = node.Span;
        _edits.Add(new Edit(new TextSpan(span.Start, 0), before, (1, -span.Length, _edits.Count)));
        _edits.Add(new Edit(new TextSpan(span.End, 0), after, (0, span.Length, -_edits.Count)));
    }

    public void InsertAfter(SyntaxToken token, string text) =>
        _edits.Add(new Edit(new TextSpan(token.Span.End, 0), text, (0, 0, 0)));

    public void Remove(SyntaxToken token) => _edits.Add(new Edit(token.Span, " ", (2, 0, 0)));

    public string ApplyTo(string text)
    {
        var result = new StringBuilder();
        int copied = 0;
        foreach (Edit edit in _edits.OrderBy(edit => (edit.Span.Start, edit.Order)))
        {
            result.Append(text, copied, edit.Span.Start - copied).Append(edit.Text);
            copied = edit.Span.End;
        }
        return result.Append(text, copied, text.Length - copied).ToString();
    }

    /// <param name="Order">
    /// At one position, wraps end from the inside out, and then others begin from the outside in.
    /// </param>
    private sealed record Edit(TextSpan Span, string Text, (int, int, int) Order);
}
