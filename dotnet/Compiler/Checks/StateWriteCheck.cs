using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Parlor.Compiler.Checks;

/// <summary>
/// Refuses a write to the state in a method that may only read it. A replay does not run those methods, so it
/// would miss the change. It follows variables, but not calls. It also refuses a write to a copy of a seat's data that
/// nothing keeps.
/// </summary>
internal sealed class StateWriteCheck(AuthorsFile file, Problems problems)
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

    /// <summary>These LINQ methods give the very objects that are in their source.</summary>
    private static readonly HashSet<string> PickingMethods =
        ["First", "FirstOrDefault", "Last", "LastOrDefault", "Single", "SingleOrDefault", "Skip", "Take", "Where"];

    /// <summary>The variables that always hold an object of the state, each with its reading method.</summary>
    private readonly Dictionary<ILocalSymbol, IMethodSymbol> _aliases = new(SymbolEqualityComparer.Default);

    public void Run()
    {
        FindAliases();
        foreach (IOperation operation in file.Operations)
        {
            IEnumerable<IOperation?> changed =
                Assigned(operation).Select(HolderOf).Append(ChangedCollection(operation));
            if (changed.Any(IsInSeatsData))
            {
                problems.Add(Problem.StateWrite, operation.Syntax, "Data gives a copy, so this changes nothing. " +
                    "Keep the copy in a variable, change it, and give it to room.SetData.");
            }
            if (changed.Select(ReaderOf).FirstOrDefault(one => one != null) is not { } method) continue;
            problems.Add(Problem.StateWrite, operation.Syntax, $"{method.Name} must not change the state, because a " +
                "replay would miss the change. Change a copy, or make the change in Apply or Tick.");
        }
    }

    private static bool IsInSeatsData(IOperation? target) => target switch
    {
        IMemberReferenceOperation member => IsInSeatsData(member.Instance),
        IArrayElementReferenceOperation element => IsInSeatsData(element.ArrayReference),
        IConversionOperation conversion => IsInSeatsData(conversion.Operand),
        IInvocationOperation { TargetMethod: { Name: "Data", ContainingType.Name: "ISeating" } } => true,
        _ => false,
    };

    private void FindAliases()
    {
        var reassigned = new HashSet<ISymbol>(
            file.Operations.SelectMany(operation => Assigned(operation))
                .OfType<ILocalReferenceOperation>()
                .Select(target => target.Local),
            SymbolEqualityComparer.Default);
        foreach (IVariableDeclaratorOperation variable in file.Operations.OfType<IVariableDeclaratorOperation>())
        {
            if (!variable.Symbol.Type.IsReferenceType || reassigned.Contains(variable.Symbol)) continue;
            IOperation? source =
                variable.Parent is IForEachLoopOperation loop ? loop.Collection : variable.Initializer?.Value;
            if (ReaderOf(source) is { } method) _aliases[variable.Symbol] = method;
        }
    }

    private static ImmutableArray<IOperation> Assigned(IOperation operation) => operation switch
    {
        IAssignmentOperation { Target: ITupleOperation tuple } => tuple.Elements,
        IAssignmentOperation assignment => [assignment.Target],
        IIncrementOrDecrementOperation increment => [increment.Target],
        IArgumentOperation { Parameter.RefKind: RefKind.Out } argument => [argument.Value],
        _ => [],
    };

    private static IOperation? ChangedCollection(IOperation operation) =>
        operation is IInvocationOperation { TargetMethod: var method } call && ChangingMethods.Contains(method.Name) &&
        method.IsFromLibrary() && method.ContainingType is { IsValueType: false, Name: not ("String" or "Enumerable") }
            ? call.Instance ?? call.Arguments[0].Value
            : null;

    /// <summary>The object or the array that has this member or item.</summary>
    private static IOperation? HolderOf(IOperation part) => part switch
    {
        IMemberReferenceOperation member => member.Instance,
        IArrayElementReferenceOperation element => element.ArrayReference,
        IImplicitIndexerReferenceOperation element => element.Instance,
        _ => null,
    };

    /// <summary>The reading method whose state this is a part of, if any.</summary>
    private IMethodSymbol? ReaderOf(IOperation? value) => value switch
    {
        null => null,
        IParameterReferenceOperation { Parameter: { Ordinal: 0, ContainingSymbol: IMethodSymbol method } }
            when method.IsOverride && ReadingMethods.Contains(method.Name) && method.ContainingType.IsRules() => method,
        ILocalReferenceOperation variable => _aliases.GetValueOrDefault(variable.Local),
        IConversionOperation { OperatorMethod: null } conversion => ReaderOf(conversion.Operand),
        IInvocationOperation { TargetMethod: { ContainingType.Name: "Enumerable", Name: var name } } call
            when PickingMethods.Contains(name) => ReaderOf(call.Arguments[0].Value),

        // These may give a copy.
        IPropertyReferenceOperation { Property: var property }
            when !property.IsFromLibrary() && property.BackingField() == null => null,
        IImplicitIndexerReferenceOperation { Argument.Type.Name: "Range" } or
            IArrayElementReferenceOperation { Indices: [{ Type.Name: "Range" }] } => null,
        _ => ReaderOf(HolderOf(value)),
    };
}
