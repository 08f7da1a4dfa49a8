using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Parlor
{
    internal enum CompactKind { Boolean, Text, Int32, Int64, Real, Choice, Any, Optional, List, Map, Record, Variant }

    /// <summary>A type as the server describes it with a whole view. docs/patches.md gives the keys.</summary>
    internal sealed class CompactType
    {
        private const int MaxDepth = 16;
        private const int MaxDescriptionBytes = 96 << 10;

        // These are in the order of CompactKind.
        private static readonly string[] KindNames =
        {
            "boolean", "text", "int32", "int64", "real", "choice", "any",
            "optional", "list", "map", "record", "variant",
        };

        private KeyValuePair<string, int>[] _bindings = Array.Empty<KeyValuePair<string, int>>();

        private CompactType(Value described, int depth, bool isInVariant)
        {
            if (depth > MaxDepth) throw Malformed($"types nest deeper than {MaxDepth}");
            Kind = (CompactKind)Array.IndexOf(KindNames, described["kind"].AsText());
            if (Kind < 0) throw Malformed("a type has an unknown kind");
            Scale = described["scale"].IsNull ? 0 : described["scale"].AsInt();
            Tag = described["tag"].IsNull ? null : described["tag"].AsText();
            IsPacked = Kind == CompactKind.Record && IsSet(described["packed"]);
            OmitsNulls = !IsPacked && IsSet(described["omits_nulls"]);
            Choices = ItemsOf(described["choices"]).Select(choice => choice.AsText()).ToArray();
            Names = ItemsOf(described["fields"]).Select(field => field["name"].AsText()).ToArray();
            IEnumerable<Value> parts = Kind == CompactKind.Record
                ? ItemsOf(described["fields"]).Select(field => field["type"])
                : ItemsOf(described["parts"]);
            Parts = parts.Select(part => new CompactType(part, depth + 1, Kind == CompactKind.Variant)).ToArray();
            NamesLength = IsPacked ? 0 : Names.Sum(name => name.Length) + (Tag?.Length ?? 0);

            if (Scale < 0) throw Malformed("a scale is negative");
            bool hasOnePart = Kind == CompactKind.Optional || Kind == CompactKind.List || Kind == CompactKind.Map;
            if (hasOnePart && Parts.Length != 1) throw Malformed("an optional, a list or a map must have one part");
            if (isInVariant ? Kind != CompactKind.Record || IsPacked || Tag == null : Tag != null)
            {
                throw Malformed("the parts of a variant must be records that are not packed, and only they have tags");
            }
        }

        public CompactKind Kind { get; }

        public int Scale { get; }

        public string Tag { get; }

        public bool IsPacked { get; }

        public bool OmitsNulls { get; }

        public string[] Choices { get; }

        /// <summary>The names of a record's fields.</summary>
        public string[] Names { get; }

        /// <summary>For a record, the types of its fields.</summary>
        public CompactType[] Parts { get; }

        /// <summary>How much text a record has in the plain form that it lacks in the compact one.</summary>
        public int NamesLength { get; }

        public static CompactType Read(Reader reader)
        {
            int start = reader.Position;
            reader.Skip();
            if (reader.Position - start > MaxDescriptionBytes) throw Malformed("a type is above 96 KiB");
            reader.Position = start;
            return new CompactType(Codecs.Any.Read(reader), 1, false);
        }

        /// <summary>
        /// Which of this record's fields belongs to the one that a field list has at `place`, or -1. Each name is
        /// looked up once. A packed record goes by place, as it does in a whole view.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int FieldFor(int place, string name)
        {
            if (IsPacked) return place < Names.Length ? place : -1;
            bool isBound = place < _bindings.Length && ReferenceEquals(_bindings[place].Key, name);
            return isBound ? _bindings[place].Value : Bind(place, name);
        }

        private int Bind(int place, string name)
        {
            if (place >= _bindings.Length) Array.Resize(ref _bindings, 2 * place + 1);
            _bindings[place] = new KeyValuePair<string, int>(name, Array.IndexOf(Names, name));
            return _bindings[place].Value;
        }

        private static bool IsSet(Value flag) => !flag.IsNull && flag.AsBool();

        private static List<Value> ItemsOf(Value list) => list.IsNull ? new List<Value>() : list.AsList();

        private static ParlorException Malformed(string fault) =>
            ParlorException.BadValue("the types of a view are malformed: " + fault);
    }
}
