using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;
using static Parlor.Compiler.Guards.Edits;

namespace Parlor.Compiler.Guards;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>Makes allocations, and the loops inside the library, count by their size.</summary>
internal sealed class SizeGuards(AuthorsFile file, Edits edits)
{
    private const int ReferenceBytes = 8;

    /// <summary>These methods go through the whole of the collection or text that they are called on.</summary>
    private static readonly HashSet<string> WalkingMethods =
    [
        "Contains", "ContainsValue", "IndexOf", "LastIndexOf", "Insert", "InsertRange", "Remove", "Replace", "Reverse",
        "Sort", "Split", "CopyTo", "Clone", "ToArray", "ToString", "ToCharArray",
    ];

    /// <summary>These methods read little of the collections and texts that they are given.</summary>
    private static readonly HashSet<string> QuickMethods =
    [
        "Add", "Any", "AsReadOnly", "AsSpan", "BinarySearch", "Count", "ElementAt", "ElementAtOrDefault", "Enqueue",
        "First", "FirstOrDefault", "IsNullOrEmpty", "Last", "LastOrDefault", "Pick", "Push", "ReferenceEquals", "Skip",
        "Take",
    ];

    public void Add()
    {
        foreach (IOperation operation in file.Operations.Where(operation => !operation.ConstantValue.HasValue))
        {
            Add(operation);
        }
        foreach (ArrayTypeSyntax array in file.Nodes.OfType<ArrayTypeSyntax>())
        {
            if (array.Parent is not StackAllocArrayCreationExpressionSyntax { Initializer: null }) continue;
            int bytes = BytesOf(file.Model.GetTypeInfo(array.ElementType).Type!);
            edits.Wrap(array.RankSpecifiers[0].Sizes[0], $"{Guard}.StackItems(", $", {bytes})");
        }
    }

    private void Add(IOperation operation)
    {
        switch (operation)
        {
            case IArrayCreationOperation { Initializer: null } array:
                GuardArray(array);
                break;
            case IBinaryOperation { Type.SpecialType: SpecialType.System_String } joined:
                Walk(joined.LeftOperand);
                Walk(joined.RightOperand);
                break;
            case ICompoundAssignmentOperation { Type.SpecialType: SpecialType.System_String } joined:
                Walk(joined.Value);
                break;
            case IInterpolationOperation hole:
                Walk(hole.Expression);
                break;
            case ISimpleAssignmentOperation { Target: IPropertyReferenceOperation { Property: var size } } assignment
                when size.FullName() == "System.Text.StringBuilder.Length":
                Count(assignment.Value, sizeof(char));
                break;
            case IInvocationOperation or IObjectCreationOperation
                when operation.UsedMember() is IMethodSymbol { MethodKind: not MethodKind.DelegateInvoke } method &&
                    method.IsFromLibrary():
                GuardLibraryCall(operation, method);
                break;
        }
    }

    private void GuardArray(IArrayCreationOperation array)
    {
        string bytes = BytesOf(((IArrayTypeSymbol)array.Type!).ElementType) + "d";
        foreach (SyntaxNode size in array.DimensionSizes.SkipLast(1).Select(size => size.Syntax))
        {
            string name = "__size" + size.SpanStart;
            edits.Wrap(size, "((long)(", $") is var {name} ? {name} : 0)");
            bytes += " * " + name;
        }
        edits.Wrap(array.DimensionSizes[^1].Syntax, $"{Guard}.Items((long)(", $"), {bytes})");
    }

    private void GuardLibraryCall(IOperation call, IMethodSymbol method)
    {
        // A function of the author's counts its own steps, and a method with a range may read little.
        bool walks = !QuickMethods.Contains(method.Name) && !method.Parameters.Any(parameter =>
            parameter.Type.TypeKind == TypeKind.Delegate || parameter.Name is "startIndex" or "count" or "length");
        if (walks && WalkingMethods.Contains(method.Name) && call is IInvocationOperation { Instance: { } instance } &&
            !IsKeyed(method.ContainingType))
        {
            Walk(instance);
        }
        foreach (IArgumentOperation argument in call.Arguments())
        {
            IParameterSymbol parameter = argument.Parameter!;
            if (argument.ArgumentKind != ArgumentKind.Explicit || parameter.RefKind != RefKind.None) continue;
            if (ItemBytesOf(method, parameter) is { } bytes) Count(argument.Value, bytes);
            if (parameter.OriginalDefinition.Type is ITypeParameterSymbol) continue;
            if (walks) Walk(argument.Value);
            if (parameter.Type.Name == "IEnumerable") GuardSequence(argument.Value.WithoutConversions());
        }
    }

    private static bool IsKeyed(INamedTypeSymbol type) =>
        type.Name.Contains("Set") || type.Name.Contains("Map") || type.Name.Contains("Dictionary");

    /// <summary>Null unless the parameter says how many items to make or to go through.</summary>
    private static int? ItemBytesOf(IMethodSymbol method, IParameterSymbol parameter)
    {
        if (parameter.Type.SpecialType != SpecialType.System_Int32) return null;
        return (method.ContainingType.Name, method.Name, parameter.Name) switch
        {
            (_, _, "capacity" or "totalWidth" or "repeatCount") => ItemBytesOf(method.ContainingType),
            ("String", ".ctor", "count") or ("StringBuilder", "Insert", "count") => sizeof(char),
            ("Enumerable", "Range" or "Repeat", "count") => ItemBytesOf((INamedTypeSymbol)method.ReturnType),
            ("Array", "Resize", "newSize") => BytesOf(method.TypeArguments[0]),
            ("Array" or "Buffer", not "BinarySearch", "length" or "count") => 0,
            _ => null,
        };
    }

    private static int ItemBytesOf(INamedTypeSymbol collection) =>
        collection.IsGenericType ? collection.TypeArguments.Sum(BytesOf) : sizeof(char);

    /// <summary>An estimate, which leaves out padding.</summary>
    private static int BytesOf(ITypeSymbol type) => type.SpecialType switch
    {
        SpecialType.System_Boolean or SpecialType.System_Byte or SpecialType.System_SByte => 1,
        SpecialType.System_Char or SpecialType.System_Int16 or SpecialType.System_UInt16 => 2,
        SpecialType.System_Int32 or SpecialType.System_UInt32 or SpecialType.System_Single => 4,
        SpecialType.None when type is INamedTypeSymbol { EnumUnderlyingType: { } number } => BytesOf(number),
        SpecialType.None when type.TypeKind == TypeKind.Struct =>
            Math.Max(1, type.InstanceFields().Sum(field => BytesOf(field.Type))),
        _ => ReferenceBytes,
    };

    private void Count(IOperation count, int itemBytes) =>
        edits.Wrap(count.Syntax, $"(int){Guard}.Items((int)(", $"), {itemBytes})");

    private void Walk(IOperation operation)
    {
        IOperation value = operation.WithoutConversions();
        bool hasItems = value.Type is { } type && (type.IsReferenceType || type.IsFromLibrary()) &&
            (type.Name == "StringBuilder" || type.SpecialType == SpecialType.System_Collections_IEnumerable ||
                type.AllInterfaces.Any(one => one.SpecialType == SpecialType.System_Collections_IEnumerable));
        if (hasItems && CanWrap(value)) edits.Wrap(value.Syntax, $"({Guard}.Walk(", "))");
    }

    private void GuardSequence(IOperation value)
    {
        if (value.Type?.OriginalDefinition.SpecialType == SpecialType.System_Collections_Generic_IEnumerable_T &&
            CanWrap(value))
        {
            edits.Wrap(value.Syntax, $"({Guard}.Each(", "))");
        }
    }

    /// <summary>
    /// Whether this reads a value that may be large. What the library has just made was counted there.
    /// </summary>
    private bool CanWrap(IOperation value) =>
        value is { IsImplicit: false, ConstantValue.HasValue: false } &&
        value is not IInvocationOperation { TargetMethod.ContainingType.Name: "Enumerable" } &&
        value.Syntax is IdentifierNameSyntax or MemberAccessExpressionSyntax or ElementAccessExpressionSyntax or
            InvocationExpressionSyntax or ConditionalExpressionSyntax or
            BinaryExpressionSyntax { RawKind: (int)SyntaxKind.CoalesceExpression } &&
        (value.Syntax is not ConditionalExpressionSyntax || file.Model.GetTypeInfo(value.Syntax).Type != null) &&
        value.Syntax.GetFirstToken().Kind() is not (SyntaxKind.DotToken or SyntaxKind.OpenBracketToken);
}
