using System;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Checks;

/// <summary>The overloads of allowed methods that came after .NET Standard 2.1.</summary>
internal static class NewerOverloads
{
    public static bool Has(IMethodSymbol used)
    {
        IMethodSymbol method = used.OriginalDefinition;
        string type = method.ContainingType.Name;
        string[] takes = method.Parameters.Select(parameter => parameter.Type.Name).ToArray();
        if (method.Parameters.Any(parameter => !IsAllowed(parameter.Type))) return true;
        if (takes.Contains("ReadOnlySpan") && type != "ReadOnlySpan" && method.Name != "op_Implicit") return true;
        return (type, method.Name, takes) switch
        {
            ("Array", "Clear", [_]) or ("Math", "DivRem", [_, _]) => true,
            ("Enum", "GetName" or "GetNames" or "GetValues" or "IsDefined", _) => method.IsGenericMethod,
            (_, "TryParse", [_, "IFormatProvider", _]) => true,
            ("DateTime" or "DateTimeOffset" or "TimeSpan", ".ctor", _) =>
                method.Parameters.Any(parameter => parameter.Name is "microsecond" or "microseconds"),
            ("TimeSpan", _, [_, _, ..]) => method.Name.StartsWith("From", StringComparison.Ordinal),
            ("EventHandler", _, _) => method.ContainingType.Arity == 2,
            ("Guid", "ToByteArray", [_]) or ("Guid", "Parse", [_, _]) => true,
            ("Guid", "op_LessThan" or "op_LessThanOrEqual" or "op_GreaterThan" or "op_GreaterThanOrEqual", _) => true,
            ("MemoryExtensions", _, ["String", "Index" or "Range"]) => true,
            ("Span" or "ReadOnlySpan", ".ctor", ["T"]) or ("Nullable", "GetValueRefOrDefaultRef", _) => true,
            ("Enumerable", _, [_, "Index" or "Range"]) or ("Enumerable", "Min" or "Max", [_, "IComparer"]) => true,
            ("Enumerable", "FirstOrDefault" or "LastOrDefault" or "SingleOrDefault", [.., "TSource"]) => true,
            ("Enumerable", "ToDictionary" or "Zip", _) => !takes.Contains("Func"),
            _ => false,
        };
    }

    private static bool IsAllowed(ITypeSymbol type) => type is not INamedTypeSymbol || AllowedLibrary.Has(type, false);
}
