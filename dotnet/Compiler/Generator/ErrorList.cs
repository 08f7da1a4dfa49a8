using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

/// <summary>Each is reported as PARLOR and its number. docs/csharp-types.md lists them.</summary>
internal enum ErrorCode
{
    RulesClass = 101,
    TwoRulesClasses = 102,
    NameIsTaken = 103,
    Commands = 104,
    UnsupportedType = 110,
    LostMember = 111,
    NoConstructor = 112,
    HiddenType = 113,
    SameWireName = 114,
    ReservedField = 115,
    Subclasses = 116,
    EndlessType = 117,
    MisusedAttribute = 118,
}

/// <summary>Collects the generator's errors.</summary>
internal sealed class ErrorList
{
    private readonly List<Diagnostic> _found = [];
    private readonly HashSet<(Location?, string)> _reported = [];

    public IReadOnlyList<Diagnostic> Found => _found;

    public void Add(ErrorCode code, ISymbol at, string message) => Add(code, at.Locations.FirstOrDefault(), message);

    public void Add(ErrorCode code, Location? at, string message)
    {
        if (!_reported.Add((at, message))) return;
        var kind = new DiagnosticDescriptor(
            $"PARLOR{(int)code}", code.ToString(), "{0}", "Parlor", DiagnosticSeverity.Error, true);
        _found.Add(Diagnostic.Create(kind, at, message));
    }
}
