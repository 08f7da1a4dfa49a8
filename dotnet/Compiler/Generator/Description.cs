using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

/// <summary>Describes a shape in JSON, with the fields of `Type` in include/parlor/schema.h.</summary>
internal sealed class Description
{
    // Types that hold each other can be walked in very many ways. Past this, each is given only once more.
    private const int MaxRecords = 2000;

    private readonly bool _hasDefaults;
    private readonly List<Shape> _outer = [];
    private readonly HashSet<Shape> _given = [];
    private int _records;

    private Description(bool hasDefaults) => _hasDefaults = hasDefaults;

    /// <summary>With `hasDefaults`, a sender may leave out any field.</summary>
    public static string Of(Shape shape, bool hasDefaults) => new Description(hasDefaults).Describe(shape, null);

    private static string Object(params string?[] entries) => "{" + string.Join(",", entries.OfType<string>()) + "}";

    private static string Text(string key, string value) => $"\"{key}\":\"{value}\"";

    private static string Number(string key, long value) => FormattableString.Invariant($"\"{key}\":{value}");

    private static string? Flag(string key, bool isSet) => isSet ? $"\"{key}\":true" : null;

    private static string List(string key, IEnumerable<string> items) => $"\"{key}\":[{string.Join(",", items)}]";

    private static string Holder(string kind, string part) => Object(Text("kind", kind), List("parts", [part]));

    private static string Scalar(ScalarShape shape, BetweenShape? range)
    {
        ITypeSymbol number = (shape.Type as INamedTypeSymbol)?.EnumUnderlyingType ?? shape.Type;
        return Object(
            Text("kind", shape.Kind),
            shape.Scale == 0 ? null : Number("scale", shape.Scale),
            Flag("exceeds_int64", number.SpecialType == SpecialType.System_UInt64),
            range == null ? null : Number("min", range.Min),
            range == null ? null : Number("max", range.Max));
    }

    private string Describe(Shape shape, BetweenShape? range) => shape switch
    {
        ScalarShape scalar => Scalar(scalar, range),
        EnumShape choices => Object(
            Text("kind", "choice"), Text("name", shape.Name), List("choices", choices.Choices.Select(c => $"\"{c}\""))),
        BetweenShape between => Describe(between.Inner, between),
        OptionalShape optional => Holder("optional", Describe(optional.Present, range)),
        CollectionShape { Kind: Collection.Grid } grid => Holder("list", Holder("list", Describe(grid.Item, range))),
        CollectionShape items => Holder(items.Key == null ? "list" : "map", Describe(items.Item, range)),
        VariantShape variant => Variant(variant),
        _ => Record((ObjectShape)shape, null, false, range),
    };

    private string Variant(VariantShape shape)
    {
        bool isInsideItself = _outer.Contains(shape);
        _outer.Add(shape);
        string parts = List("parts", shape.Choices.Select(choice => Record(choice, choice.Tag, isInsideItself, null)));
        _outer.RemoveAt(_outer.Count - 1);
        return Object(Text("kind", "variant"), parts);
    }

    private string Record(ObjectShape shape, string? tag, bool isGivenElsewhere, BetweenShape? range)
    {
        bool isReference = isGivenElsewhere || _outer.Contains(shape) || (!_given.Add(shape) && _records > MaxRecords);
        _records++;
        _outer.Add(shape);
        string? fields = isReference ? null : List("fields", shape.Members.Select(member => Field(member, range)));
        _outer.RemoveAt(_outer.Count - 1);
        return Object(
            Text("kind", "record"),
            Text("name", shape.Name),
            tag == null ? null : Text("tag", tag),
            Flag("packed", shape.IsPacked),
            Flag("is_reference", isReference),
            fields);
    }

    private string Field(Member member, BetweenShape? range) => Object(
        Text("name", member.Key),
        "\"type\":" + Describe(member.Shape, range),
        Flag("has_default", _hasDefaults || member.HasDefault));
}
