using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Parlor.Host;

namespace Parlor.Compiler.Generator;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>How a type travels. Each shape has one codec, and one description.</summary>
internal abstract class Shape(ITypeSymbol type)
{
    public ITypeSymbol Type { get; } = type;

    /// <summary>An identifier that no other shape of this folder has.</summary>
    public string Name { get; set; } = "";

    /// <summary>The shapes directly inside this one.</summary>
    public virtual IEnumerable<Shape> Parts => [];

    /// <summary>This shape and all that it can hold, each once.</summary>
    public List<Shape> Reach()
    {
        List<Shape> reached = [this];
        HashSet<Shape> known = [this];
        for (int index = 0; index < reached.Count; index++) reached.AddRange(reached[index].Parts.Where(known.Add));
        return reached;
    }
}

/// <summary>A type that `GameCodecs` has a codec for. Its kind is one of those in include/parlor/schema.h.</summary>
internal sealed class ScalarShape(ITypeSymbol type, string kind, string codec, int scale = 0) : Shape(type)
{
    public string Kind { get; } = kind;

    /// <summary>The member of `GameCodecs`, with any arguments.</summary>
    public string Codec { get; } = codec;

    public int Scale { get; } = scale;

    public bool IsInteger => Kind is "int32" or "int64";

    public bool IsNumber => (IsInteger || Kind == "real") && Type.TypeKind != TypeKind.Enum;
}

internal sealed class EnumShape(ITypeSymbol type, IReadOnlyList<IFieldSymbol> members) : Shape(type)
{
    public IReadOnlyList<IFieldSymbol> Members { get; } = members;

    public IEnumerable<string> Choices => Members.Select(member => WireName.Of(member.Name));
}

internal sealed class OptionalShape(ITypeSymbol type, Shape present) : Shape(type)
{
    public Shape Present { get; } = present;

    public override IEnumerable<Shape> Parts => [Present];
}

/// <summary>These are named as the methods of `GameCodecs` are.</summary>
internal enum Collection { List, Array, Grid, Queue, Stack, OrderedSet, OrderedMap, Dictionary }

internal sealed class CollectionShape(ITypeSymbol type, Collection kind, Shape? key, Shape item) : Shape(type)
{
    public Collection Kind { get; } = kind;

    /// <summary>Null unless this is a map.</summary>
    public Shape? Key { get; } = key;

    public Shape Item { get; } = item;

    public override IEnumerable<Shape> Parts => Key == null ? [Item] : [Key, Item];
}

internal sealed class BetweenShape(Shape inner, long min, long max) : Shape(inner.Type)
{
    public Shape Inner { get; } = inner;

    public long Min { get; } = min;

    public long Max { get; } = max;

    public override IEnumerable<Shape> Parts => [Inner];
}

/// <param name="Symbol">A field or an auto-property.</param>
/// <param name="HasDefault">A client may leave it out.</param>
internal sealed record Member(ISymbol Symbol, Shape Shape, bool HasDefault)
{
    public string Key => WireName.Of(Symbol.Name);
}

/// <summary>A struct, or one class without its subclasses.</summary>
internal sealed class ObjectShape(INamedTypeSymbol type, bool isPacked, bool isInHierarchy) : Shape(type)
{
    public bool IsPacked { get; } = isPacked;

    public bool IsInHierarchy { get; } = isInHierarchy;

    public List<Member> Members { get; } = [];

    /// <summary>Its name in a variant, or as an event.</summary>
    public string Tag => WireName.Of(Type.Name);

    public override IEnumerable<Shape> Parts => Members.Select(member => member.Shape);
}

/// <summary>A class with subclasses.</summary>
internal sealed class VariantShape(ITypeSymbol type, IReadOnlyList<ObjectShape> choices) : Shape(type)
{
    public IReadOnlyList<ObjectShape> Choices { get; } = choices;

    /// <summary>The index of a choice that does not need another value of this variant.</summary>
    public int Blank { get; set; }

    public override IEnumerable<Shape> Parts => Choices;
}
