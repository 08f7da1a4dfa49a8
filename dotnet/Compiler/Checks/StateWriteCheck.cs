using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Parlor.Compiler.Checks;

/// <summary>
/// Refuses a direct write to the state in a method that may only read it. A replay does not run those methods, so it
/// would miss the change.
/// </summary>
internal static class StateWriteCheck
{
    private static readonly HashSet<string> ReadingMethods = ["Check", "ViewFor", "Awaits", "Show", "CharacterOf"];

    /// <summary>
    /// These library methods change their collection, which for a static method is its first argument.
    /// </summary>
    private static readonly HashSet<string> ChangingMethods =
    [
        "Add", "AddFirst", "AddLast", "AddRange", "Clear", "Dequeue", "Enqueue", "ExceptWith", "Fill", "Insert",
        "InsertRange", "IntersectWith", "Pop", "Push", "Remove", "RemoveAll", "RemoveAt", "RemoveFirst", "RemoveLast",
        "RemoveRange", "RemoveWhere", "Reverse", "Sort", "StableSort", "StableSortBy", "SymmetricExceptWith", "TryAdd",
        "TryDequeue", "TryPop", "UnionWith",
    ];

    public static void Run(AuthorsFile file, Problems problems)
    {
        foreach (IOperation operation in file.Operations)
        {
            if (Targets(operation).Select(ReaderOf).FirstOrDefault(one => one != null) is not { } method) continue;
            problems.Add(Problem.StateWrite, operation.Syntax, $"{method.Name} must not change the state, because a " +
                "replay would miss the change. Change a copy, or make the change in Apply or Tick.");
        }
    }

    private static ImmutableArray<IOperation> Targets(IOperation operation) => operation switch
    {
        IAssignmentOperation { Target: ITupleOperation tuple } => tuple.Elements,
        IAssignmentOperation { Target: not IParameterReferenceOperation } assignment => [assignment.Target],
        IIncrementOrDecrementOperation increment => [increment.Target],
        IArgumentOperation { Parameter.RefKind: RefKind.Out } argument => [argument.Value],
        IInvocationOperation call when Changes(call.TargetMethod) => [call.Instance ?? call.Arguments[0].Value],
        _ => [],
    };

    private static bool Changes(IMethodSymbol method) =>
        ChangingMethods.Contains(method.Name) && method.IsFromLibrary() &&
        method.ContainingType is { IsValueType: false, Name: not ("String" or "Enumerable") };

    /// <summary>The reading method whose state this is a part of, if any.</summary>
    private static IMethodSymbol? ReaderOf(IOperation? target) => target switch
    {
        IMemberReferenceOperation member => ReaderOf(member.Instance),
        IArrayElementReferenceOperation element => ReaderOf(element.ArrayReference),
        IImplicitIndexerReferenceOperation element => ReaderOf(element.Instance),
        IConversionOperation conversion => ReaderOf(conversion.Operand),
        IParameterReferenceOperation { Parameter: { Ordinal: 0, ContainingSymbol: IMethodSymbol method } }
            when method.IsOverride && ReadingMethods.Contains(method.Name) && method.ContainingType.IsRules() => method,
        _ => null,
    };
}
