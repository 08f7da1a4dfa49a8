using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Parlor
{
    /// <summary>
    /// Data without a generated type: what JSON can hold, and byte strings. `new Value { { "level", 3 } }` is a map and
    /// `Value.List(1, 2)` a list. Asking for the wrong kind, or for a type that cannot hold the number exactly, throws
    /// `bad_value`.
    /// </summary>
    public sealed class Value : IEnumerable<KeyValuePair<string, Value>>
    {
        public static readonly Value Null = new Value(ValueKind.Null, null);

        public Value() : this(ValueKind.Map, new Dictionary<string, Value>())
        {
        }

        internal Value(ValueKind kind, object content)
        {
            Kind = kind;
            Content = content;
        }

        public ValueKind Kind { get; }

        public bool IsNull => Kind == ValueKind.Null;

        internal object Content { get; }

        /// <summary>A key that the map lacks gives <see cref="Null"/>.</summary>
        public Value this[string key]
        {
            get => AsMap().TryGetValue(key, out Value value) ? value : Null;
            set => AsMap()[key] = value ?? Null;
        }

        public Value this[int index] => AsList()[index];

        public static Value List(params Value[] items) => new Value(ValueKind.List, new List<Value>(items));

        public static implicit operator Value(bool value) => new Value(ValueKind.Bool, value);

        // Without its own conversion a ulong would become a double, and with it the narrower types need theirs.
        public static implicit operator Value(ulong value) =>
            value <= long.MaxValue ? (Value)(long)value : new Value(ValueKind.Integer, value);

        public static implicit operator Value(ulong? value) => value.HasValue ? (Value)value.Value : Null;

        public static implicit operator Value(ushort value) => (long)value;

        public static implicit operator Value(uint value) => (long)value;

        public static implicit operator Value(int value) => (long)value;

        public static implicit operator Value(long value) => new Value(ValueKind.Integer, value);

        public static implicit operator Value(long? value) => value.HasValue ? (Value)value.Value : Null;

        public static implicit operator Value(double value) => new Value(ValueKind.Real, value);

        public static implicit operator Value(string value) => value == null ? Null : new Value(ValueKind.Text, value);

        public static implicit operator Value(byte[] value) => value == null ? Null : new Value(ValueKind.Bytes, value);

        public static implicit operator Value(Record value)
        {
            if (value == null) return Null;
            var writer = new Writer();
            Fields.Write(writer, ref value, false);
            return Codecs.Any.Read(writer.ToReader());
        }

        public void Add(string key, Value value) => this[key] = value;

        public bool AsBool() => (bool)Expect(ValueKind.Bool);

        public int AsInt() => Codecs.Int.FromValue(this);

        public long AsLong() => Codecs.Long.FromValue(this);

        public ulong AsULong() => Codecs.ULong.FromValue(this);

        public double AsDouble() => Codecs.Double.FromValue(this);

        public string AsText() => (string)Expect(ValueKind.Text);

        public byte[] AsBytes() => (byte[])Expect(ValueKind.Bytes);

        public List<Value> AsList() => (List<Value>)Expect(ValueKind.List);

        public Dictionary<string, Value> AsMap() => (Dictionary<string, Value>)Expect(ValueKind.Map);

        public IEnumerator<KeyValuePair<string, Value>> GetEnumerator() => AsMap().GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        /// <summary>JSON, with the keys sorted, so that equal values give equal text.</summary>
        public override string ToString() => ToJson(0);

        private string ToJson(int depth)
        {
            if (depth > ValueCodec.MaxDepth) throw ValueCodec.TooDeep();
            switch (Kind)
            {
                case ValueKind.Null: return "null";
                case ValueKind.Bool: return AsBool() ? "true" : "false";
                case ValueKind.Integer: return Convert.ToString(Content, CultureInfo.InvariantCulture);
                case ValueKind.Real: return ((double)Content).ToString("R", CultureInfo.InvariantCulture);
                case ValueKind.Text: return Quote(AsText());
                case ValueKind.Bytes: return "{\"$bin\":" + Quote(Convert.ToBase64String(AsBytes())) + "}";
                case ValueKind.List:
                    return "[" + string.Join(",", AsList().Select(item => (item ?? Null).ToJson(depth + 1))) + "]";
                default:
                    IEnumerable<string> entries = AsMap()
                        .OrderBy(entry => entry.Key, StringComparer.Ordinal)
                        .Select(entry => Quote(entry.Key) + ":" + (entry.Value ?? Null).ToJson(depth + 1));
                    return "{" + string.Join(",", entries) + "}";
            }
        }

        private object Expect(ValueKind wanted) => Kind == wanted ? Content : throw Reader.Mismatch(wanted, Kind);

        private static string Quote(string text)
        {
            var quoted = new StringBuilder("\"");
            foreach (char letter in text)
            {
                if (letter == '"' || letter == '\\') quoted.Append('\\');
                if (letter < ' ')
                {
                    quoted.Append("\\u").Append(((int)letter).ToString("x4", CultureInfo.InvariantCulture));
                }
                else quoted.Append(letter);
            }
            return quoted.Append('"').ToString();
        }
    }
}
