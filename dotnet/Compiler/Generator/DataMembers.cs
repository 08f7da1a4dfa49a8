using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

/// <summary>Finds the fields and auto-properties of a class or a struct, and reports each that would be lost.</summary>
internal static class DataMembers
{
    /// <summary>Those of its bases come first.</summary>
    public static List<ISymbol> Of(INamedTypeSymbol type, ErrorList errors)
    {
        if (type.IsTupleType) return [.. type.TupleElements.Select(item => item.CorrespondingTupleField ?? item)];
        List<ISymbol> found = [];
        foreach (ISymbol member in SourceTypes.WithBases(type).Reverse().SelectMany(Declared))
        {
            if (member is IPropertySymbol property && found.Any(known => Overrides(property, known))) continue;
            if (FaultOf(member) is string fault)
            {
                errors.Add(ErrorCode.LostMember, member, $"{member.ContainingType.Name}.{member.Name} {fault}");
            }
            else
            {
                found.Add(member);
            }
        }
        return found;
    }

    public static ITypeSymbol TypeOf(ISymbol member) =>
        member is IFieldSymbol field ? field.Type : ((IPropertySymbol)member).Type;

    /// <summary>Generated code, which is in the same assembly, can use it.</summary>
    public static bool IsReachable(ISymbol symbol) => symbol.DeclaredAccessibility
        is Accessibility.Public or Accessibility.Internal or Accessibility.ProtectedOrInternal;

    private static IEnumerable<ISymbol> Declared(INamedTypeSymbol type)
    {
        foreach (ISymbol member in type.GetMembers().Where(member => !member.IsStatic))
        {
            if (member is IFieldSymbol field) yield return field.AssociatedSymbol ?? field;
            if (member is IEventSymbol { IsAbstract: false, AddMethod.IsImplicitlyDeclared: true }) yield return member;
        }
    }

    private static bool Overrides(IPropertySymbol property, ISymbol other) =>
        property.OverriddenProperty is IPropertySymbol overridden &&
        (SymbolEqualityComparer.Default.Equals(overridden, other) || Overrides(overridden, other));

    private static string? FaultOf(ISymbol member) => member switch
    {
        IEventSymbol => "is a C# event, which cannot be saved or sent; remove it, and use room.Emit",
        _ when !IsReachable(member) => "would be lost when it is saved or sent; make it public or internal",
        { ContainingType.IsReadOnly: true } =>
            "could not be read back; remove `readonly` from its struct, and make its fields and properties settable",
        IFieldSymbol { IsReadOnly: true } => "could not be read back; remove `readonly`",
        IPropertySymbol { SetMethod: null or { IsInitOnly: true } } =>
            "could not be read back; declare it with `{ get; set; }`",
        IPropertySymbol { GetMethod: { } getter, SetMethod: { } setter } when
            !IsReachable(getter) || !IsReachable(setter) =>
            "would be lost when it is saved or sent; make its `get` and `set` public or internal",
        _ => null,
    };
}
