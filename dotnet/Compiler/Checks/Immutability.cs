using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Checks;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>Finds out whether anything can change a value that is held in a readonly field.</summary>
/// <param name="authorsTypes">Any of these may stand behind an interface or a base class.</param>
internal sealed class Immutability(IReadOnlyList<INamedTypeSymbol> authorsTypes)
{
    /// <summary>A generic class can name ever larger types in its fields.</summary>
    private const int MaxDepth = 32;

    /// <summary>These library types are immutable if their type arguments are.</summary>
    private static readonly HashSet<string> Holders =
    [
        "IReadOnlyList", "IReadOnlyCollection", "IReadOnlyDictionary", "ReadOnlyCollection", "KeyValuePair", "Nullable",
        "Tuple", "ValueTuple",
    ];

    private static readonly HashSet<string> ImmutableClasses =
    [
        "String", "StringComparer", "CultureInfo", "Encoding", "Type", "Comparer", "IComparer", "EqualityComparer",
        "IEqualityComparer", "Command", "RoomEvent", "None", "Refusal", "EventKind", "Game", "TickGame", "World",
        "IPrediction",
    ];

    private readonly HashSet<ITypeSymbol> _visited = new(SymbolEqualityComparer.Default);

    /// <summary>
    /// Whether a type that was asked about holds a delegate. What that captures does not show in its type.
    /// </summary>
    public bool HasSeenDelegate { get; private set; }

    /// <summary>Null if the type is immutable, and otherwise a sentence that says what to change.</summary>
    public string? FlawOf(ITypeSymbol type)
    {
        _visited.Clear();
        return FlawOf(type, 0);
    }

    private string? FlawOf(ITypeSymbol type, int depth)
    {
        if (!_visited.Add(type) || type.TypeKind == TypeKind.Enum) return null;
        if (type.TypeKind == TypeKind.Delegate || type.Name is "Comparer" or "IComparer") HasSeenDelegate = true;
        return type switch
        {
            { TypeKind: TypeKind.Delegate } => null,
            IArrayTypeSymbol { Rank: > 1 } array =>
                $"The items of an array can change: use IReadOnlyList<IReadOnlyList<{Show(array.ElementType)}>>.",
            IArrayTypeSymbol => $"The items of an array can change: declare it as {ReadOnlyForm(type)}.",
            INamedTypeSymbol named when named.IsFromLibrary() =>
                FlawOfLibraryType(named, depth) ?? FlawOfDerivedTypes(named, depth),
            INamedTypeSymbol named when depth < MaxDepth =>
                FlawOfFields(named, named.IsValueType, depth) ?? FlawOfDerivedTypes(named, depth),
            _ => $"A value of type {Show(type)} may change.",
        };
    }

    private string? FlawOfLibraryType(INamedTypeSymbol type, int depth)
    {
        if (Holders.Contains(type.Name))
        {
            return type.TypeArguments.Select(part => FlawOf(part, depth + 1)).FirstOrDefault(flaw => flaw != null);
        }
        if (ImmutableClasses.Contains(type.Name) || type.IsRules()) return null;
        if (type is { IsValueType: true, IsGenericType: false, ContainingType: null }) return null;
        string readOnly = ReadOnlyForm(type);
        return readOnly == Show(type)
            ? $"A value of type {readOnly} may change."
            : $"The items of {Show(type)} can change: declare it as {readOnly}.";
    }

    /// <param name="isCopied">Nothing can assign to the fields of a struct that is in a readonly field.</param>
    private string? FlawOfFields(INamedTypeSymbol type, bool isCopied, int depth)
    {
        foreach (INamedTypeSymbol part in type.SelfAndBases())
        {
            if (part.IsFromLibrary())
            {
                return part.Name is "Object" or "ValueType" ? null : FlawOfLibraryType(part, depth);
            }
            foreach (IFieldSymbol field in part.InstanceFields())
            {
                string name = $"{part.Name}.{(field.AssociatedSymbol ?? field).Name}";
                if (!field.IsReadOnly && !isCopied)
                {
                    string fix = field.AssociatedSymbol == null ? "make it readonly" : "remove its setter";
                    return $"'{name}' can change: {fix}, and set it in a constructor.";
                }
                if (FlawOf(field.Type, depth + 1) is { } flaw) return $"It holds '{name}'. {flaw}";
            }
        }
        return null;
    }

    private string? FlawOfDerivedTypes(INamedTypeSymbol type, int depth)
    {
        if (type.IsSealed) return null;
        return authorsTypes
            .Where(other => other.BaseType.SelfAndBases().Concat(other.AllInterfaces).Any(one => MayBe(one, type)))
            .Where(_visited.Add)
            .Select(other => FlawOfFields(other, false, depth + 1))
            .FirstOrDefault(flaw => flaw != null);
    }

    private static bool MayBe(INamedTypeSymbol one, INamedTypeSymbol wanted) =>
        SymbolEqualityComparer.Default.Equals(one, wanted) ||
        (!wanted.IsFromLibrary() &&
            SymbolEqualityComparer.Default.Equals(one.OriginalDefinition, wanted.OriginalDefinition));

    private static string ReadOnlyForm(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => $"IReadOnlyList<{ReadOnlyForm(array.ElementType)}>",
        INamedTypeSymbol { Name: "List" or "IList" or "IEnumerable", TypeArguments: [var item] } =>
            $"IReadOnlyList<{ReadOnlyForm(item)}>",
        INamedTypeSymbol { Name: "OrderedSet" or "HashSet" or "SortedSet", TypeArguments: [var item] } =>
            $"IReadOnlyCollection<{ReadOnlyForm(item)}>",
        INamedTypeSymbol { Name: "OrderedMap" or "Dictionary", TypeArguments: [var key, var value] } =>
            $"IReadOnlyDictionary<{Show(key)}, {ReadOnlyForm(value)}>",
        _ => Show(type),
    };

    private static string Show(ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat);
}
