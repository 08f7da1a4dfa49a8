using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.Operations;

namespace Parlor.Compiler.Checks;

/// <summary>
/// Refuses `float` arithmetic in frame rules. A runtime may compute it with more bits than a `float` has. In other
/// games the server's view corrects such a client, but here an honest player would diverge.
/// </summary>
internal static class FloatCheck
{
    public static void Run(AuthorsFile file, Problems problems)
    {
        foreach (IOperation operation in file.Operations)
        {
            if (!IsArithmetic(operation) || !IsFloat(operation.Type) || operation.ConstantValue.HasValue) continue;
            problems.Add(Problem.InexactMath, operation.Syntax,
                "'float' arithmetic gives different results on different machines, and frame rules run on all of " +
                "them. Use Fixed, integers or double.");
        }
    }

    private static bool IsArithmetic(IOperation operation) =>
        operation is IBinaryOperation or ICompoundAssignmentOperation or IIncrementOrDecrementOperation;

    private static bool IsFloat(ITypeSymbol? type) => type switch
    {
        INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable =>
            IsFloat(nullable.TypeArguments[0]),
        _ => type?.SpecialType == SpecialType.System_Single,
    };
}
