using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Parlor.Compiler;

/// <summary>Small questions about symbols and operations.</summary>
internal static class Symbols
{
    /// <summary>
    /// The name with its namespace and without type arguments, as in `System.Collections.Generic.List`.
    /// </summary>
    public static string FullName(this ISymbol symbol) =>
        symbol.ContainingSymbol is null or INamespaceSymbol { IsGlobalNamespace: true }
            ? symbol.Name
            : symbol.ContainingSymbol.FullName() + "." + symbol.Name;

    public static bool IsFromLibrary(this ISymbol symbol) =>
        symbol.ContainingAssembly is not (null or ISourceAssemblySymbol);

    public static IEnumerable<INamedTypeSymbol> SelfAndBases(this INamedTypeSymbol? type)
    {
        for (; type != null; type = type.BaseType) yield return type;
    }

    public static bool IsRules(this INamedTypeSymbol type) =>
        type.IsFrameRules() || type.SelfAndBases().Any(one => one.FullName() == "Parlor.Rules.GameRules");

    public static bool IsFrameRules(this INamedTypeSymbol type) =>
        type.SelfAndBases().Any(one => one.FullName() == "Parlor.Rules.FrameRules");

    public static IEnumerable<IFieldSymbol> InstanceFields(this ITypeSymbol type) =>
        type.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic);

    /// <summary>Null unless the member is an automatic property.</summary>
    public static IFieldSymbol? BackingField(this ISymbol member) => member.ContainingType.GetMembers()
        .OfType<IFieldSymbol>()
        .FirstOrDefault(field => SymbolEqualityComparer.Default.Equals(field.AssociatedSymbol, member));

    public static IOperation WithoutConversions(this IOperation operation)
    {
        while (operation is IConversionOperation { OperatorMethod: null } conversion) operation = conversion.Operand;
        return operation;
    }

    /// <summary>The member that an operation calls, reads or writes, if any.</summary>
    public static ISymbol? UsedMember(this IOperation operation) => operation switch
    {
        IInvocationOperation call => call.TargetMethod,
        IObjectCreationOperation creation => creation.Constructor,
        IMemberReferenceOperation reference => reference.Member,
        IBinaryOperation binary => binary.OperatorMethod,
        IUnaryOperation unary => unary.OperatorMethod,
        ICompoundAssignmentOperation assignment => assignment.OperatorMethod,
        IIncrementOrDecrementOperation increment => increment.OperatorMethod,
        IConversionOperation conversion => conversion.OperatorMethod,
        _ => null,
    };

    public static IEnumerable<IArgumentOperation> Arguments(this IOperation operation) =>
        operation.ChildOperations.OfType<IArgumentOperation>();

    /// <summary>Whether a `using` statement may call this method.</summary>
    public static bool IsDispose(this IMethodSymbol method) =>
        method is { Name: "Dispose" or "System.IDisposable.Dispose", ReturnsVoid: true, Parameters: [] };
}
