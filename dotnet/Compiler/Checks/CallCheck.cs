using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Checks;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>Refuses some overloads and arguments of the methods in <see cref="AllowedLibrary"/>.</summary>
internal static class CallCheck
{
    /// <summary>The text follows the method's name.</summary>
    public static (Problem, string)? ProblemOf(IMethodSymbol method, IOperation call, bool isInRules)
    {
        if (NewerOverloads.Has(method))
        {
            return (Problem.OtherLibrary, "does not take these arguments in Unity's .NET Standard 2.1. " +
                (method.ContainingType.Name == "Enum" ? "Give it typeof(YourEnum)." : "Use another overload."));
        }
        if (isInRules && method.Name == "Sort" && !HasOnlyEqualTies(method, call))
        {
            return (Problem.UnstableSort,
                "orders equal items differently on each runtime. Use StableSort, StableSortBy or OrderBy.");
        }
        if (CultureAdvice(method) is not { } advice) return null;
        return (Problem.Culture, "depends on the machine's language. " + advice);
    }

    private static bool HasOnlyEqualTies(IMethodSymbol sort, IOperation call)
    {
        if (sort.TypeArguments.Concat(sort.ContainingType.TypeArguments).ToArray() is not [var item]) return false;
        if (!Takes(sort, "IComparer")) return !Takes(sort, "Comparison") && (IsNumber(item) || HasText(item));
        return call.Arguments().Any(argument =>
            argument.Value.WithoutConversions().UsedMember()?.FullName() == "System.StringComparer.Ordinal");
    }

    private static bool IsNumber(ITypeSymbol type) =>
        type.SpecialType is >= SpecialType.System_Boolean and <= SpecialType.System_Double ||
        type.TypeKind == TypeKind.Enum || type.FullName() == "Parlor.Rules.Fixed" ||
        (type is INamedTypeSymbol { Name: "ValueTuple" or "Nullable" } parts && parts.TypeArguments.All(IsNumber));

    private static string? CultureAdvice(IMethodSymbol method) => (method.ContainingType.Name, method.Name) switch
    {
        ("String", "CompareTo") => "Use string.CompareOrdinal.",
        ("String", "Compare" or "StartsWith" or "EndsWith" or "IndexOf" or "LastIndexOf")
            when TakesTextFirst(method) && !Takes(method, "StringComparison") => "Add StringComparison.Ordinal.",
        ("Single" or "Double" or "Decimal" or "DateTime" or "DateTimeOffset", "Parse" or "TryParse") or
            ("Convert", "ToSingle" or "ToDouble" or "ToDecimal")
            when TakesTextFirst(method) && !Takes(method, "IFormatProvider") =>
            method.Name == "TryParse"
                ? "Use the overload that takes styles and CultureInfo.InvariantCulture."
                : "Add CultureInfo.InvariantCulture.",
        ("Enumerable", "Min" or "Max") when HasText(method.ReturnType) => "Use OrderBy with StringComparer.Ordinal.",
        ("ValueTuple" or "Tuple", "CompareTo") or ("Comparer", "Compare") when HasText(method.ContainingType) =>
            "Compare the texts with string.CompareOrdinal.",
        _ when ComparedType(method) is { } type && HasText(type) && !Takes(method, "IComparer") &&
            !Takes(method, "Comparison") => type.SpecialType == SpecialType.System_String
                ? "Add StringComparer.Ordinal."
                : "Compare the texts by themselves, with StringComparer.Ordinal.",
        _ => null,
    };

    /// <summary>The type that a method puts in order, if any.</summary>
    private static ITypeSymbol? ComparedType(IMethodSymbol method) => (method.ContainingType.Name, method.Name) switch
    {
        ("Enumerable", "OrderBy" or "OrderByDescending" or "ThenBy" or "ThenByDescending") => method.TypeArguments[^1],
        ("Array", "Sort" or "BinarySearch") => method.TypeArguments.FirstOrDefault(),
        ("List", "Sort" or "BinarySearch") or ("SortedSet" or "SortedDictionary" or "SortedList", ".ctor") =>
            method.ContainingType.TypeArguments[0],
        _ => null,
    };

    private static bool HasText(ITypeSymbol type) =>
        type.SpecialType == SpecialType.System_String ||
        (type is INamedTypeSymbol { Name: "ValueTuple" or "Tuple" or "Nullable" or "Comparer" } parts &&
            parts.TypeArguments.Any(HasText));

    private static bool TakesTextFirst(IMethodSymbol method) =>
        method.Parameters is [{ Type.SpecialType: SpecialType.System_String }, ..];

    private static bool Takes(IMethodSymbol method, string type) =>
        method.Parameters.Any(parameter => parameter.Type.Name == type);
}
