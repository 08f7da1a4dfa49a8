using System;
using System.Collections.Generic;

namespace Parlor
{
    internal sealed class SavedValue : SharedCodec<Value>
    {
        private readonly SavedString _text = new SavedString();
        private readonly SavedList<Value> _items;

        public SavedValue()
        {
            _items = new SavedList<Value>(this);
        }

        internal override bool HasIdentity(Value value) =>
            value.Kind == ValueKind.List || value.Kind == ValueKind.Map || value.Kind == ValueKind.Bytes;

        internal override void WriteContent(Writer writer, Value value)
        {
            switch (value.Kind)
            {
                case ValueKind.Null: Marks.Write(writer, Mark.NullValue); break;
                case ValueKind.Text: _text.Write(writer, value.AsText()); break;
                case ValueKind.Bytes:
                    int at = Marks.Write(writer, Mark.Bytes, value.AsBytes().Length);
                    value.AsBytes().CopyTo(writer.Bytes, at);
                    break;
                case ValueKind.List: _items.WriteContent(writer, value.AsList()); break;
                case ValueKind.Map:
                    Marks.Write(writer.List(1 + 2 * value.AsMap().Count), Mark.Map);
                    foreach (KeyValuePair<string, Value> entry in value.AsMap())
                    {
                        _text.Write(writer, entry.Key);
                        Write(writer, entry.Value);
                    }
                    break;
                default: Codecs.Any.Write(writer, value); break;
            }
        }

        internal override Value Create(Reader reader)
        {
            if (Marks.TryRead(reader, Mark.NullValue, out ArraySegment<byte> content)) return Value.Null;
            if (Marks.TryRead(reader, Mark.Bytes, out content)) return new List<byte>(content).ToArray();
            if (Marks.TryReadList(reader, Mark.Map) >= 0) return new Value();
            switch (reader.Next)
            {
                case ValueKind.List: return Value.List();
                case ValueKind.Text: case ValueKind.Bytes: return _text.Read(reader);
                case ValueKind.Map: throw Expected.Error("a Value");
                default: return Codecs.Any.Read(reader);
            }
        }

        internal override void Fill(Reader reader, Value value)
        {
            if (value.Kind == ValueKind.List) _items.Fill(reader, value.AsList());
            else if (value.Kind == ValueKind.Map) FillMap(reader, value.AsMap());
            else reader.Skip();
        }

        private void FillMap(Reader reader, Dictionary<string, Value> map)
        {
            for (int count = Marks.TryReadList(reader, Mark.Map) / 2; count > 0; count--)
            {
                map[_text.Read(reader)] = Read(reader);
            }
        }
    }
}
