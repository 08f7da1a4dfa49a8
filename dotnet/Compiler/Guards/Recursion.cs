using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Parlor.Compiler.Guards;

/// <summary>
/// Finds the simple members that cannot recurse, such as a vector's operators. They need no guard, which would cost
/// more than they do themselves.
/// </summary>
internal sealed class Recursion(IEnumerable<AuthorsFile> files)
{
    /// <summary>A longer chain of calls is not followed, and gets a guard.</summary>
    private const int MaxDepth = 32;

    /// <summary>These library types never call the author's code.</summary>
    private static readonly HashSet<string> Arithmetic =
        ["Math", "MathF", "StrictMath", "Fixed", "FixedVec2", "FixedVec3", "Vec"];

    private readonly ILookup<ISymbol?, IOperation> _code = AuthorsFile.CodeByMember(files);
    private readonly Dictionary<ISymbol, bool> _isSimple = new(SymbolEqualityComparer.Default);
    private int _depth;

    public bool IsPossibleIn(IMethodSymbol method) => !HasSimpleCode(method.AssociatedSymbol ?? method);

    private bool HasSimpleCode(ISymbol member)
    {
        // A member that is met again on the way down is recursive.
        if (_isSimple.TryAdd(member, false) && _code.Contains(member) && _depth < MaxDepth)
        {
            _depth++;
            _isSimple[member] = _code[member].SelectMany(body => body.Descendants()).All(IsSimple);
            _depth--;
        }
        return _isSimple[member];
    }

    private bool IsSimple(IOperation operation) => operation switch
    {
        IFieldReferenceOperation or ILocalReferenceOperation or IParameterReferenceOperation or ILiteralOperation or
            IInstanceReferenceOperation or IArrayElementReferenceOperation or IReturnOperation or IBlockOperation or
            IConditionalOperation or ISimpleAssignmentOperation or IExpressionStatementOperation or
            IVariableDeclarationGroupOperation or IVariableDeclarationOperation or IVariableDeclaratorOperation or
            IVariableInitializerOperation or IObjectOrCollectionInitializerOperation or IDefaultValueOperation or
            IArgumentOperation => true,
        IInvocationOperation or IPropertyReferenceOperation or IObjectCreationOperation =>
            operation.UsedMember() is { } member && IsSimpleCall(member.OriginalDefinition),
        ICompoundAssignmentOperation { InConversion.IsUserDefined: true } or
            ICompoundAssignmentOperation { OutConversion.IsUserDefined: true } => false,
        IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr } both =>
            both.OperatorMethod == null,

        // Joining a text calls `ToString`.
        IBinaryOperation or IUnaryOperation or IIncrementOrDecrementOperation or IConversionOperation or
            ICompoundAssignmentOperation => operation.UsedMember() is { } method
                ? IsSimpleCall(method.OriginalDefinition)
                : operation.Type is { IsValueType: true } and not INamedTypeSymbol { IsGenericType: true },
        _ => false,
    };

    private bool IsSimpleCall(ISymbol member)
    {
        INamedTypeSymbol type = member.ContainingType;
        if (member.IsFromLibrary())
        {
            return Arithmetic.Contains(type.Name) || (member is IPropertySymbol && type.Name is "Array" or "List");
        }
        if (member.IsVirtual || member.IsAbstract || member.IsOverride) return false;

        // A class's constructor also runs its field initializers.
        if (member is IMethodSymbol { MethodKind: MethodKind.Constructor })
        {
            return type.IsValueType && (member.IsImplicitlyDeclared || HasSimpleCode(member));
        }
        return member.BackingField() != null || HasSimpleCode(member);
    }
}
