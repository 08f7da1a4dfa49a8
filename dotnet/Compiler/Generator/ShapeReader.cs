using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using Microsoft.CodeAnalysis;
using Parlor.Host;

namespace Parlor.Compiler.Generator;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>Works out how types travel. It gives null for a type that cannot, and reports why.</summary>
internal sealed class ShapeReader(SourceTypes source, ErrorList errors)
{
    // A generic class can hold a larger form of itself, and so have no end of forms.
    private const int MaxTypeArgumentDepth = 8;

    private readonly Dictionary<string, Shape> _byIdentity = [];
    private readonly HashSet<string> _names = [];
    private readonly List<Shape> _shapes = [];
    private readonly Queue<ObjectShape> _unread = [];

    /// <summary>Each comes after those that its codec is built from. An object's codec is built from none.</summary>
    public IReadOnlyList<Shape> Shapes => _shapes;

    /// <summary>`at` is where the author has named the type.</summary>
    public Shape? Read(ITypeSymbol type, Location? at)
    {
        Shape? shape = ReadPresent(type, at, 0);
        while (_unread.Count > 0) ReadMembers(_unread.Dequeue());
        return shape;
    }

    private Shape? ReadOptional(ITypeSymbol type, Location? at, int scale)
    {
        Shape? shape = ReadPresent(type, at, scale);
        bool mayBeNull = type.IsReferenceType && type.NullableAnnotation == NullableAnnotation.Annotated;
        return mayBeNull ? Optional(type, shape) : shape;
    }

    private Shape? ReadPresent(ITypeSymbol type, Location? at, int scale)
    {
        // The compiler reports a name that it does not know.
        if (type.TypeKind == TypeKind.Error) return null;
        if (LibraryTypes.Scalar(type, scale) is ScalarShape scalar)
        {
            return Keep(string.Concat(scalar.Codec.Where(char.IsLetterOrDigit)), scalar);
        }
        if (LibraryTypes.CollectionOf(type) is Collection kind) return ReadCollection(type, kind, at, scale);
        if (type is INamedTypeSymbol { OriginalDefinition.SpecialType: SpecialType.System_Nullable_T } nullable)
        {
            return Optional(type, ReadPresent(nullable.TypeArguments[0], at, scale));
        }
        bool isOwn = SourceTypes.IsDeclared(type) && !type.IsTupleType &&
            type.TypeKind is TypeKind.Class or TypeKind.Struct;
        if (type is not INamedTypeSymbol named || type.IsAnonymousType || !(isOwn || LibraryTypes.IsSupported(type)))
        {
            return Unsupported(type, at, LibraryTypes.Advice(type));
        }
        if (!CanBeNamed(named, at)) return null;
        if (type.TypeKind == TypeKind.Enum) return ReadEnum(named);
        return named.IsAbstract || source.SubclassesOf(named).Any() ? ReadVariant(named, at) : ReadObject(named);
    }

    private Shape? Optional(ITypeSymbol type, Shape? present) =>
        present == null ? null : Keep("Optional" + present.Name, new OptionalShape(type, present));

    private Shape? ReadCollection(ITypeSymbol type, Collection kind, Location? at, int scale)
    {
        ITypeSymbol[] parts =
            type is IArrayTypeSymbol array ? [array.ElementType] : [.. ((INamedTypeSymbol)type).TypeArguments];
        Shape? item = ReadOptional(parts[^1], at, scale);
        Shape? key = parts.Length == 2 ? ReadPresent(parts[0], at, 0) : null;
        if (item == null || (parts.Length == 2 && key == null)) return null;
        if (key is not (null or EnumShape or ScalarShape { IsInteger: true } or ScalarShape { Codec: "String" }))
        {
            return Unsupported(type, at, "use a string, an integer or an enum as the key");
        }
        if (kind == Collection.OrderedSet && item is OptionalShape)
        {
            return Unsupported(type, at, "remove the `?`, because a set cannot hold null");
        }
        string name = key == null ? $"{kind}Of{item.Name}" : $"{kind}Of{key.Name}To{item.Name}";
        return Keep(name, new CollectionShape(type, kind, key, item));
    }

    private Shape ReadEnum(INamedTypeSymbol type)
    {
        if (AttributeOf(type, "System.FlagsAttribute") != null) return KeepNamed("", LibraryTypes.Flags(type));
        IFieldSymbol[] members = [.. type.GetMembers().OfType<IFieldSymbol>().Where(member => member.IsConst)];
        ExpectDistinctWireNames(members);
        return KeepNamed("", new EnumShape(type, members));
    }

    private Shape? ReadVariant(INamedTypeSymbol type, Location? at)
    {
        INamedTypeSymbol[] classes = [.. source.SubclassesOf(type).Prepend(type).Where(each => !each.IsAbstract)];
        if (classes.Length == 0)
        {
            errors.Add(ErrorCode.Subclasses, at, $"{Names.InMessage(type)} is abstract; give it a subclass");
            return null;
        }
        ExpectDistinctWireNames(classes);
        ObjectShape[] choices =
            [.. classes.Where(each => IsChoice(each, type)).Select(ReadObject).OfType<ObjectShape>()];
        return choices.Length == 0 ? null : KeepNamed("Any", new VariantShape(type, choices));
    }

    private bool IsChoice(INamedTypeSymbol subclass, INamedTypeSymbol type)
    {
        if (ReferenceEquals(subclass, type)) return true;
        string fault = $"{subclass.Name} derives from {type.Name}, which is saved or sent";
        if (subclass.IsGenericType)
        {
            errors.Add(ErrorCode.Subclasses, subclass, $"{fault}; so it must not be generic");
            return false;
        }
        if (SourceTypes.IsShared(type) && !SourceTypes.IsShared(subclass))
        {
            errors.Add(ErrorCode.Subclasses, subclass, $"{fault}; so move it to the files that Unity has too");
            return false;
        }
        return CanBeNamed(subclass, subclass.Locations[0]);
    }

    private ObjectShape? ReadObject(INamedTypeSymbol type)
    {
        if (_byIdentity.TryGetValue(Names.Identity(type), out Shape? known)) return (ObjectShape)known;
        if (!CanBeCreated(type)) return null;
        bool isInHierarchy = type.TypeKind == TypeKind.Class &&
            (type.BaseType is { SpecialType: not SpecialType.System_Object } || source.SubclassesOf(type).Any());
        var shape = new ObjectShape(type, LibraryTypes.IsPacked(type), isInHierarchy);
        _unread.Enqueue(shape);
        return (ObjectShape)KeepNamed("", shape);
    }

    private bool CanBeCreated(INamedTypeSymbol type)
    {
        if (type.IsValueType || !SourceTypes.IsDeclared(type)) return true;
        INamedTypeSymbol? library = SourceTypes.WithBases(type).FirstOrDefault(each => !SourceTypes.IsDeclared(each));
        if (library is { SpecialType: not SpecialType.System_Object } && !LibraryTypes.IsPlainClass(library))
        {
            if (library.TypeKind == TypeKind.Error) return false;
            string message = $"{type.Name} derives from {Names.InMessage(library)}, whose data would be lost";
            errors.Add(ErrorCode.LostMember, type, message + "; remove that base, or make it a field");
            return false;
        }
        if (type.InstanceConstructors.Where(DataMembers.IsReachable).Any(each => each.Parameters.IsEmpty)) return true;
        string advice = $"add `public {type.Name}() {{ }}`";
        errors.Add(ErrorCode.NoConstructor, type, $"{type.Name} could not be read back; {advice}");
        return false;
    }

    private bool CanBeNamed(INamedTypeSymbol type, Location? at)
    {
        if (ArgumentDepth(type) > MaxTypeArgumentDepth)
        {
            string message = $"the type arguments of {type.Name} nest deeper than {MaxTypeArgumentDepth}";
            errors.Add(ErrorCode.EndlessType, at, message + "; use classes without them");
            return false;
        }
        for (INamedTypeSymbol? each = type; each != null; each = each.ContainingType)
        {
            if (DataMembers.IsReachable(each)) continue;
            errors.Add(ErrorCode.HiddenType, each, $"generated code must name {each.Name}; make it public or internal");
            return false;
        }
        return true;
    }

    private void ReadMembers(ObjectShape shape)
    {
        List<ISymbol> members = DataMembers.Of((INamedTypeSymbol)shape.Type, errors);
        ExpectDistinctWireNames(members);
        foreach (ISymbol member in members)
        {
            if (ReadMember(member, shape) is not Shape held) continue;
            shape.Members.Add(new Member(member, held, IsDefault(source.InitialConstant(member), held)));
        }
    }

    private Shape? ReadMember(ISymbol member, ObjectShape owner)
    {
        Location? at = member.Locations.Concat(owner.Type.Locations).FirstOrDefault(each => each.IsInSource);
        int? scale = AttributeOf(member, "Parlor.Rules.RoundedAttribute") is [{ Value: int steps }] ? steps : null;
        Shape? shape = ReadOptional(DataMembers.TypeOf(member), at, Math.Max(0, scale ?? 0));
        if (shape == null) return null;
        Shape leaf = LeafOf(shape);
        if (scale < 1) Misused(member, "[Rounded] takes the number of steps in 1, such as 100 for hundredths");
        if (scale != null && leaf.Type.SpecialType is not (SpecialType.System_Single or SpecialType.System_Double))
        {
            Misused(member, "[Rounded] is only for a float or a double; remove it");
        }
        if (AttributeOf(member, "Parlor.Rules.BetweenAttribute") is not [{ Value: long min }, { Value: long max }])
        {
            return shape;
        }
        if (min > max) Misused(member, "[Between] takes the lower end first");
        if (leaf is not ScalarShape { IsNumber: true } && !LibraryTypes.IsVector(leaf.Type))
        {
            Misused(member, "[Between] is only for numbers and vectors; remove it");
            return shape;
        }
        string range = FormattableString.Invariant($"From{min}To{max}").Replace("-", "Minus");
        return Keep(shape.Name + range, new BetweenShape(shape, min, max));
    }

    // An empty string is there to avoid null, and a number outside its range means that none is set.
    private static bool IsDefault(object? initial, Shape shape)
    {
        if (initial is null or "") return false;
        if (shape is not BetweenShape range) return true;
        double number = initial is char letter ? letter : Convert.ToDouble(initial, CultureInfo.InvariantCulture);
        return number >= range.Min && number <= range.Max;
    }

    private static Shape LeafOf(Shape shape) => shape switch
    {
        OptionalShape optional => LeafOf(optional.Present),
        CollectionShape collection => LeafOf(collection.Item),
        _ => shape,
    };

    private void Misused(ISymbol member, string message) => errors.Add(ErrorCode.MisusedAttribute, member, message);

    private Shape? Unsupported(ITypeSymbol type, Location? at, string advice)
    {
        errors.Add(ErrorCode.UnsupportedType, at, $"{Names.InMessage(type)} cannot be saved or sent; {advice}");
        return null;
    }

    private void ExpectDistinctWireNames(IEnumerable<ISymbol> symbols)
    {
        Dictionary<string, ISymbol> byWireName = [];
        foreach (ISymbol symbol in symbols)
        {
            string name = WireName.Of(symbol.Name);
            if (byWireName.TryAdd(name, symbol)) continue;
            string both = $"{Names.Full(byWireName[name])} and {Names.Full(symbol)}";
            errors.Add(ErrorCode.SameWireName, symbol, $"{both} are both \"{name}\" on the wire; rename one");
        }
    }

    /// <summary>Keeps a shape that its name describes fully.</summary>
    private Shape Keep(string name, Shape shape) => Keep("=" + name, [name], shape);

    /// <summary>Clients have one namespace for all types, so a name that is taken is made longer.</summary>
    private Shape KeepNamed(string prefix, Shape shape)
    {
        string name = prefix + PlainName(shape.Type);
        return Keep(prefix + Names.Identity(shape.Type), [name, shape.Type.ContainingSymbol.Name + name], shape);
    }

    private Shape Keep(string identity, string[] names, Shape shape)
    {
        if (_byIdentity.TryGetValue(identity, out Shape? known)) return known;
        shape.Name = names.Concat(Enumerable.Range(2, _names.Count + 1).Select(n => names[0] + n)).First(_names.Add);
        _byIdentity.Add(identity, shape);
        _shapes.Add(shape);
        return shape;
    }

    private static string PlainName(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => "ArrayOf" + PlainName(array.ElementType),
        INamedTypeSymbol { Arity: > 0 } generic => (type.IsTupleType ? "Tuple" : type.Name) +
            "Of" + string.Join("And", generic.TypeArguments.Select(PlainName)),
        _ => type.Name,
    };

    private static int ArgumentDepth(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol array => 1 + ArgumentDepth(array.ElementType),
        INamedTypeSymbol { Arity: > 0 } generic => 1 + generic.TypeArguments.Max(ArgumentDepth),
        { ContainingType: { } outer } => ArgumentDepth(outer),
        _ => 0,
    };

    /// <summary>Gives its arguments, or null if the symbol does not have it.</summary>
    private static TypedConstant[]? AttributeOf(ISymbol symbol, string name) => symbol.GetAttributes()
        .FirstOrDefault(each => each.AttributeClass != null && Names.Full(each.AttributeClass) == name)
        ?.ConstructorArguments.ToArray();
}
