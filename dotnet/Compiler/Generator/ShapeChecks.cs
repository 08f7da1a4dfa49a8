using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

/// <summary>The checks that depend on whether a type is sent or saved.</summary>
internal static class ShapeChecks
{
    public static void CheckSent(Shape root, ErrorList errors)
    {
        List<Shape> reached = root.Reach();
        foreach (ObjectShape choice in reached.OfType<VariantShape>().SelectMany(variant => variant.Choices))
        {
            ExpectNoField(choice, "do", errors);
        }
        HashSet<Shape> finite = FindBlanks(reached);
        foreach (ObjectShape endless in reached.OfType<ObjectShape>().Where(shape => !finite.Contains(shape)))
        {
            Member member = endless.Members.First(each => !finite.Contains(each.Shape));
            if (!member.Shape.Reach().Contains(endless)) continue;
            errors.Add(
                ErrorCode.EndlessType,
                member.Symbol,
                $"{member.Symbol.Name} may not be null, so no {endless.Type.Name} could end; " +
                $"declare it as {Names.InMessage(member.Shape.Type)}?");
        }
    }

    public static void CheckSaved(Shape root, Location at, ErrorList errors)
    {
        const string message =
            "a Dictionary cannot be in the state, because its order changes on a restore; use an OrderedMap";
        if (HasDictionary(root)) errors.Add(ErrorCode.UnsupportedType, at, message);
        foreach (Member member in root.Reach().OfType<ObjectShape>().SelectMany(shape => shape.Members))
        {
            if (HasDictionary(member.Shape)) errors.Add(ErrorCode.UnsupportedType, member.Symbol, message);
        }
    }

    public static void ExpectNoField(ObjectShape shape, string key, ErrorList errors)
    {
        foreach (Member member in shape.Members.Where(member => member.Key == key))
        {
            errors.Add(
                ErrorCode.ReservedField,
                member.Symbol,
                $"the protocol itself uses the field \"{key}\" here; rename {member.Symbol.Name}");
        }
    }

    private static bool HasDictionary(Shape shape) =>
        shape is CollectionShape { Kind: Collection.Dictionary } ||
        (shape is not (ObjectShape or VariantShape) && shape.Parts.Any(HasDictionary));

    /// <summary>Gives the shapes that have a value without a forbidden null, and sets each variant's blank.</summary>
    private static HashSet<Shape> FindBlanks(List<Shape> shapes)
    {
        HashSet<Shape> finite = [];
        bool IsFinite(Shape shape) => shape switch
        {
            ObjectShape => shape.Parts.All(finite.Contains),
            VariantShape => shape.Parts.Any(finite.Contains),
            _ => true,
        };
        while (shapes.Where(shape => !finite.Contains(shape) && IsFinite(shape)).ToList() is [_, ..] found)
        {
            foreach (VariantShape variant in found.OfType<VariantShape>())
            {
                variant.Blank = variant.Choices.TakeWhile(choice => !finite.Contains(choice)).Count();
            }
            finite.UnionWith(found);
        }
        return finite;
    }
}
