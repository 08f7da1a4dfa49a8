using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Microsoft.CodeAnalysis;
using Parlor.Host;

namespace Parlor.Compiler;

/// <summary>Turns diagnostics into the lines that the author reads.</summary>
internal sealed class Report(GameSources sources, IReadOnlyCollection<SyntaxTree> authorsTrees)
{
    private const int MaxLines = 50;

    public static bool IsError(Diagnostic diagnostic) => diagnostic.Severity == DiagnosticSeverity.Error;

    public CompiledGame Failure(IEnumerable<Diagnostic> diagnostics)
    {
        Diagnostic[] errors = diagnostics.Where(IsError).ToArray();

        // An error in generated code nearly always follows from one of the author's.
        return new CompiledGame(null, "", Lines(errors.Any(IsAuthors) ? errors.Where(IsAuthors) : errors), []);
    }

    public string[] Warnings(IEnumerable<Diagnostic> diagnostics) =>
        Lines(diagnostics.Where(found => found.Severity == DiagnosticSeverity.Warning && IsAuthors(found)));

    private bool IsAuthors(Diagnostic diagnostic) =>
        diagnostic.Location.Kind == LocationKind.ExternalFile || authorsTrees.Contains(diagnostic.Location.SourceTree);

    private string[] Lines(IEnumerable<Diagnostic> diagnostics) => diagnostics
        .OrderBy(found => found.Location.SourceTree?.FilePath, StringComparer.Ordinal)
        .ThenBy(found => found.Location.SourceSpan.Start)
        .Select(Line)
        .Distinct()
        .Take(MaxLines)
        .ToArray();

    private string Line(Diagnostic diagnostic)
    {
        string folder = sources.Folder.TrimEnd('/', '\\');
        string kind = $"{(IsError(diagnostic) ? "error" : "warning")} {diagnostic.Id}";
        string message = diagnostic.GetMessage(CultureInfo.InvariantCulture);
        if (diagnostic.Location == Location.None) return $"{folder}: {kind}: {message}";
        if (!IsAuthors(diagnostic)) return $"{folder}: {kind}: in the code that Parlor adds: {message}";

        FileLinePositionSpan span = diagnostic.Location.GetLineSpan();
        (int line, int column) = (span.StartLinePosition.Line + 1, span.StartLinePosition.Character + 1);
        return $"{folder}/{span.Path}({line},{column}): {kind}: {message}";
    }
}
