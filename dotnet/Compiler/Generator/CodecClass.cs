using System;
using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

/// <summary>
/// Writes a static class with a codec for each of some shapes. It is in a namespace of Parlor's, where no name of the
/// author's can hide one of the library's.
/// </summary>
/// <param name="earlier">The class that has the codecs of the other shapes, if there are any.</param>
internal sealed class CodecClass(string name, IReadOnlyList<Shape> shapes, CodecClass? earlier)
{
    private const string Namespace = "Parlor.Generated";

    public string FullName => $"global::{Namespace}.{name}";

    public static string EventField(Shape happened) => happened.Name + "Event";

    /// <summary>How code outside this class names a shape's codec.</summary>
    public string Reference(Shape shape) =>
        BuiltIn(shape) is string codec ? "global::Parlor." + codec : $"{FullName}.{shape.Name}Codec";

    /// <summary>The class also gets `Table`, which is the earlier one's table with these rows added.</summary>
    public void Write(CodeText code, IEnumerable<Shape> rows, IReadOnlyList<ObjectShape> events)
    {
        code.Open("namespace " + Namespace);
        code.Line("using System.Collections.Generic;").Line("using Parlor.Rules;");
        code.Open("internal static class " + name);
        foreach (Shape shape in shapes.Where(shape => BuiltIn(shape) == null))
        {
            string kind = shape is ObjectShape ? "ObjectCodec" : "Codec";
            code.Line($"public static readonly {kind}<{TypeOf(shape)}> {shape.Name}Codec =");
            code.Continue(Construction(shape) + ";");
        }
        foreach (ObjectShape happened in events)
        {
            string kind = $"EventKind<{TypeOf(happened)}>";
            code.Line($"public static readonly {kind} {EventField(happened)} =");
            code.Continue($"new {kind}({Names.Literal(happened.Tag)}, {Local(happened)});");
        }
        code.Line("public static readonly CodecTable Table = FillTable();");

        code.Open("private static CodecTable FillTable()");
        code.Line($"CodecTable table = {(earlier == null ? "new CodecTable()" : earlier.FullName + ".Table")};");
        foreach (string row in rows.Select(Local).Concat(events.Select(EventField))) code.Line($"table.Add({row});");
        code.Line("return table;").Close();

        foreach (ObjectShape shape in shapes.OfType<ObjectShape>()) WriteObjectCodec(code, shape);
        code.Close().Close();
    }

    private static string? BuiltIn(Shape shape) =>
        shape is ScalarShape scalar && !scalar.Codec.Contains('(') ? "GameCodecs." + scalar.Codec : null;

    private static string TypeOf(Shape shape) => Names.InCode(shape.Type)
        .Replace("global::System.Collections.Generic.", "")
        .Replace("global::Parlor.Rules.", "");

    private string Local(Shape shape) =>
        BuiltIn(shape) ?? (shapes.Contains(shape) ? shape.Name + "Codec" : earlier!.Reference(shape));

    private string Construction(Shape shape) => shape switch
    {
        ScalarShape scalar => "GameCodecs." + scalar.Codec,
        EnumShape choices => EnumConstruction(choices),
        OptionalShape { Type.IsValueType: true } nullable => $"Codecs.Nullable({Local(nullable.Present)})",
        OptionalShape optional => $"Codecs.Optional({Local(optional.Present)})",
        CollectionShape collection => $"GameCodecs.{collection.Kind}({string.Join(", ", shape.Parts.Select(Local))})",
        BetweenShape range =>
            FormattableString.Invariant($"GameCodecs.Between({Local(range.Inner)}, {range.Min}, {range.Max})"),
        VariantShape variant => VariantConstruction(variant),
        _ => $"new {shape.Name}Fields()",
    };

    private static string EnumConstruction(EnumShape shape)
    {
        string type = TypeOf(shape);
        IEnumerable<string> members = shape.Members.Select(member => $"{type}.{Names.Identifier(member.Name)}");
        return Call(
            $"GameCodecs.Enum<{type}>",
            LibraryTypes.EnumConversions(shape.Type),
            $"new {type}[] {{ {string.Join(", ", members)} }}",
            $"new string[] {{ {string.Join(", ", shape.Choices.Select(Names.Literal))} }}");
    }

    private string VariantConstruction(VariantShape shape)
    {
        IEnumerable<string> choices = shape.Choices.Select(choice =>
            $"GameCodecs.Choice<{TypeOf(shape)}, {TypeOf(choice)}>({Names.Literal(choice.Tag)}, {Local(choice)})");
        return Call("GameCodecs.Variant", [$"{Names.Literal(shape.Type.Name)}, {shape.Blank}", .. choices]);
    }

    private static string Call(string method, params string[] lines)
    {
        string newLine = "\n" + new string(' ', 16);
        return $"{method}({newLine}{string.Join("," + newLine, lines)})";
    }

    private void WriteObjectCodec(CodeText code, ObjectShape shape)
    {
        string type = TypeOf(shape);
        string traits = shape.IsPacked ? ", isPacked: true" : shape.IsInHierarchy ? ", isInHierarchy: true" : "";
        code.Open($"private sealed class {shape.Name}Fields : ObjectCodec<{type}>");
        code.Line($"public {shape.Name}Fields() : base({Names.Literal(shape.Type.Name)}{traits}) {{ }}");
        code.Gap().Line($"protected override {type} Create() => new {type}();");
        code.Open($"protected override void Visit(ref {type} value, ref Members members)");
        foreach (Member member in shape.Members)
        {
            string access = "value." + Names.Identifier(member.Symbol.Name);
            string? copy = member.Symbol is IPropertySymbol ? "copyOf" + member.Symbol.Name : null;
            string names = $"{Names.Literal(member.Symbol.Name)}, {Names.Literal(member.Key)}";
            if (copy != null) code.Line($"var {copy} = {access};");
            code.Line($"members.Add({names}, ref {copy ?? access}, {Local(member.Shape)});");
            if (member.HasDefault) code.Line("members.AllowMissing();");
            if (copy != null) code.Line($"{access} = {copy};");
        }
        code.Close().Close();
    }
}
