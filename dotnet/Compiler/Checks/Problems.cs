using System.Collections.Generic;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Checks;

/// <summary>The numbers are those of the errors, as in PARLOR001, so they must not change.</summary>
internal enum Problem
{
    SharedState = 1,
    CastToMutable,
    Clock,
    Random,
    Threads,
    InputOutput,
    Reflection,
    Unmanaged,
    InexactMath,
    HashCode,
    Unordered,
    UnstableSort,
    Culture,
    ClientCode,
    UnityEngine,
    OtherLibrary,
    OtherLanguage,
    ServerCode,
    StateWrite,
    Handler,
    Test,
    Nesting,
}

/// <summary>What the checks have found.</summary>
internal sealed class Problems
{
    private readonly List<Diagnostic> _found = [];
    private readonly HashSet<(string File, int Line, Problem Problem)> _lines = [];

    public IReadOnlyList<Diagnostic> Found => _found;

    public void Add(Problem problem, SyntaxNode node, string message) => Add(problem, node.GetLocation(), message);

    /// <summary>A line gets each problem once, because one mistake often shows in a type and in its member.</summary>
    public void Add(Problem problem, Location location, string message)
    {
        FileLinePositionSpan span = location.GetLineSpan();
        if (!_lines.Add((span.Path, span.StartLinePosition.Line, problem))) return;
        var kind =
            new DiagnosticDescriptor($"PARLOR{(int)problem:D3}", "", "{0}", "Parlor", DiagnosticSeverity.Error, true);
        _found.Add(Diagnostic.Create(kind, location, message));
    }
}
