using System;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>What the generator knows about the types of .NET and of Parlor.</summary>
internal static class LibraryTypes
{
    private const int FixedScale = 1 << 16;
    private const int MaxTupleItems = 7;

    /// <summary>Null if it is none. Only a float or a double takes a scale.</summary>
    public static ScalarShape? Scalar(ITypeSymbol type, int scale) => type.SpecialType switch
    {
        SpecialType.System_Boolean => new(type, "boolean", "Bool"),
        SpecialType.System_SByte => new(type, "int32", "SByte"),
        SpecialType.System_Byte => new(type, "int32", "Byte"),
        SpecialType.System_Int16 => new(type, "int32", "Short"),
        SpecialType.System_UInt16 => new(type, "int32", "UShort"),
        SpecialType.System_Int32 => new(type, "int32", "Int"),
        SpecialType.System_UInt32 => new(type, "int64", "UInt"),
        SpecialType.System_Int64 => new(type, "int64", "Long"),
        SpecialType.System_UInt64 => new(type, "int64", "ULong"),
        SpecialType.System_Single => new(type, "real", scale == 0 ? "Float" : $"RoundedFloat({scale})", scale),
        SpecialType.System_Double => new(type, "real", scale == 0 ? "Double" : $"RoundedDouble({scale})", scale),
        SpecialType.System_Char => new(type, "text", "Char"),
        SpecialType.System_String => new(type, "text", "String"),
        _ => Names.Full(type) switch
        {
            "Parlor.Value" => new(type, "any", "Value"),
            "Parlor.Rules.Fixed" => new(type, "real", "Fixed", FixedScale),
            _ => null,
        },
    };

    /// <summary>An enum with [Flags] travels as its number, because a set of flags has no name.</summary>
    public static ScalarShape Flags(INamedTypeSymbol type)
    {
        ScalarShape number = Scalar(type.EnumUnderlyingType!, 0)!;
        string keyword = Names.InCode(number.Type);
        string range = $"(long){keyword}.MinValue, (ulong){keyword}.MaxValue";
        return new(type, number.Kind, $"Integer({range}, {EnumConversions(type)})");
    }

    public static string EnumConversions(ITypeSymbol type) =>
        $"bits => unchecked(({Names.InCode(type)})bits), value => unchecked((long)value)";

    public static Collection? CollectionOf(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol { Rank: 1 } => Collection.Array,
        IArrayTypeSymbol { Rank: 2 } => Collection.Grid,
        _ => Names.Full(type) switch
        {
            "System.Collections.Generic.List" => Collection.List,
            "System.Collections.Generic.Queue" => Collection.Queue,
            "System.Collections.Generic.Stack" => Collection.Stack,
            "System.Collections.Generic.Dictionary" => Collection.Dictionary,
            "Parlor.Rules.OrderedSet" => Collection.OrderedSet,
            "Parlor.Rules.OrderedMap" => Collection.OrderedMap,
            _ => null,
        },
    };

    public static bool IsVector(ITypeSymbol type) =>
        Names.Full(type) is "Parlor.Vec" or "Parlor.Rules.FixedVec2" or "Parlor.Rules.FixedVec3";

    /// <summary>It travels as a list of its fields.</summary>
    public static bool IsPacked(ITypeSymbol type) =>
        IsVector(type) || type is INamedTypeSymbol { IsTupleType: true, TupleElements.Length: <= MaxTupleItems };

    /// <summary>The author's classes can derive from it, or hold it, and all of its data is in public fields.</summary>
    public static bool IsPlainClass(ITypeSymbol type) => Names.Full(type) is
        "Parlor.Rules.Command" or "Parlor.Rules.RoomEvent" or "Parlor.Rules.None" or "Parlor.Rules.SeatedPlayer" or
        "Parlor.MatchResult";

    public static bool IsSupported(ITypeSymbol type) =>
        Scalar(type, 0) != null || CollectionOf(type) != null || IsPacked(type) || IsPlainClass(type) ||
        type.TypeKind == TypeKind.Enum;

    public static bool IsParlors(ITypeSymbol type) => type.ContainingAssembly?.Name == "Parlor";

    /// <summary>What to do about a type that is not supported.</summary>
    public static string Advice(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol => "use an array of arrays",
        { TypeKind: TypeKind.Delegate } => "keep an enum that says what to do",
        { TypeKind: TypeKind.TypeParameter } => "name a concrete type here",
        { IsTupleType: true } => $"use a struct for more than {MaxTupleItems} items",
        { SpecialType: SpecialType.System_Object } => "use Value, or a class with subclasses",
        { SpecialType: SpecialType.System_Decimal } => "use a long or a Fixed",
        { Name: "DateTime" or "DateTimeOffset" or "TimeSpan" } => "keep milliseconds in a long",
        { Name: "Guid" } => "use a string",
        _ when IsDeclaredInterface(type) => "use an abstract class in place of the interface",
        _ when type.Name.Contains("Dictionary", StringComparison.Ordinal) => "use an OrderedMap",
        _ when type.Name.EndsWith("Set", StringComparison.Ordinal) => "use an OrderedSet",
        _ when Names.Full(type).StartsWith("System.Collections", StringComparison.Ordinal) => "use a List",
        _ => "use a class of your own, with public fields",
    };

    private static bool IsDeclaredInterface(ITypeSymbol type) =>
        type.TypeKind == TypeKind.Interface && SourceTypes.IsDeclared(type);
}
