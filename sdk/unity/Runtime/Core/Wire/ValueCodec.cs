using System;
using System.Collections.Generic;

namespace Parlor
{
    internal sealed class ValueCodec : Codec<Value>
    {
        // Twice what the server takes from a client, so that no other player's data can reach it.
        public const int MaxDepth = 128;

        [ThreadStatic] private static int _depth;

        private readonly ListCodec<Value> _items;
        private readonly MapCodec<Value> _entries;

        public ValueCodec()
        {
            _items = new ListCodec<Value>(this);
            _entries = new MapCodec<Value>(this);
        }

        public static ParlorException TooDeep() => ParlorException.BadValue("a value is nested too deeply");

        internal override Value Blank() => Value.Null;

        internal override void Write(Writer writer, Value value)
        {
            switch (value?.Kind)
            {
                case ValueKind.Bool: writer.Bool(value.AsBool()); break;
                case ValueKind.Integer:
                    if (value.Content is ulong) writer.Unsigned((ulong)value.Content);
                    else writer.Integer((long)value.Content);
                    break;
                case ValueKind.Real: writer.Real((double)value.Content); break;
                case ValueKind.Text: writer.Text(value.AsText()); break;
                case ValueKind.Bytes: writer.Binary(value.AsBytes()); break;
                case ValueKind.List:
                    using (Nesting.Enter()) _items.Write(writer, value.AsList());
                    break;
                case ValueKind.Map:
                    Dictionary<string, Value> map = value.AsMap();
                    writer.Map(map.Count);
                    using (Nesting.Enter())
                    {
                        foreach (KeyValuePair<string, Value> entry in map) Write(writer.Text(entry.Key), entry.Value);
                    }
                    break;
                default: writer.Null(); break;
            }
        }

        internal override void Read(Reader reader, ref Value value)
        {
            ValueKind kind = reader.Next;
            value = reader.TryNull() ? Value.Null : new Value(kind, ReadContent(reader, kind));
        }

        internal override void PatchMap(Reader reader, ref Value value)
        {
            Dictionary<string, Value> map = (value ?? Value.Null).AsMap();
            using (Nesting.Enter())
            {
                for (int keys = reader.ReadMap(); keys > 0; keys--)
                {
                    string key = reader.ReadText();
                    if (reader.TryEmptyList())
                    {
                        map.Remove(key);
                        continue;
                    }
                    Value entry = value[key];
                    Patch(reader, ref entry);
                    map[key] = entry;
                }
            }
        }

        internal override void PatchList(Reader reader, ref Value value, int length, int changes)
        {
            List<Value> items = (value ?? Value.Null).AsList();
            using (Nesting.Enter()) _items.PatchList(reader, ref items, length, changes);
        }

        internal override void Update(Baseline source, ref Value value)
        {
            var items = value?.Content as List<Value>;
            var map = value?.Content as Dictionary<string, Value>;
            if (items != null && source.IsChangedList) _items.Update(source, ref items);
            else if (map != null && source.IsChangedMap) _entries.Update(source, ref map);
            else base.Update(source, ref value);
        }

        private object ReadContent(Reader reader, ValueKind kind)
        {
            switch (kind)
            {
                case ValueKind.Bool: return reader.ReadBool();
                case ValueKind.Integer: return reader.IsAboveLong() ? (object)reader.ReadBits() : reader.ReadLong();
                case ValueKind.Real: return reader.ReadDouble();
                case ValueKind.Text: return reader.ReadText();
                case ValueKind.Bytes: return reader.ReadBytes();
                case ValueKind.List:
                    using (Nesting.Enter()) return _items.Read(reader);
                default:
                    var map = new Dictionary<string, Value>();
                    using (Nesting.Enter())
                    {
                        for (int keys = reader.ReadMap(); keys > 0; keys--) map[reader.ReadText()] = Read(reader);
                    }
                    return map;
            }
        }

        // A stack overflow cannot be caught, and a value that holds itself would cause one too.
        private struct Nesting : IDisposable
        {
            public static Nesting Enter()
            {
                if (_depth == MaxDepth) throw TooDeep();
                _depth++;
                return default(Nesting);
            }

            public void Dispose() => _depth--;
        }
    }
}
