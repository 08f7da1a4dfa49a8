using System.Text;

namespace Parlor.Compiler.Generator;

/// <summary>Builds indented C#. Its lines end in LF on every system, so that a game gives one file.</summary>
internal sealed class CodeText
{
    private readonly StringBuilder _text = new();
    private int _depth;
    private bool _isAtBlockStart = true;

    public CodeText Line(string line)
    {
        _text.Append(' ', 4 * _depth).Append(line).Append('\n');
        _isAtBlockStart = false;
        return this;
    }

    /// <summary>Adds a line that goes on from the one before.</summary>
    public CodeText Continue(string line) => Line("    " + line);

    /// <summary>Adds an empty line, unless a block has just begun.</summary>
    public CodeText Gap()
    {
        if (!_isAtBlockStart) _text.Append('\n');
        return this;
    }

    public CodeText Open(string head)
    {
        Gap().Line(head).Line("{");
        _depth++;
        _isAtBlockStart = true;
        return this;
    }

    public CodeText Close()
    {
        _depth--;
        return Line("}");
    }

    public override string ToString() => _text.ToString();
}
