using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>A <see cref="Value"/> in a game's message has the same limits as the typed parts around it.</summary>
    internal sealed class GameValueCodec : Codec<Value>
    {
        private readonly StringCodec _keys = new StringCodec();
        private readonly GameListCodec<Value> _items;

        public GameValueCodec()
        {
            _items = new GameListCodec<Value>(this);
        }

        internal override Value Blank() => Value.Null;

        internal override Codec<Value> NewSaved() => new SavedValue();

        internal override void Write(Writer writer, Value value)
        {
            switch (value?.Kind)
            {
                case ValueKind.Real: GameCodecs.Double.Write(writer, (double)value.Content); break;
                case ValueKind.Text: writer.LenientText(value.AsText()); break;
                case ValueKind.List: _items.Write(writer, value.AsList()); break;
                case ValueKind.Map: WriteMap(writer, value.AsMap()); break;
                default: Codecs.Any.Write(writer, value); break;
            }
        }

        internal override void Read(Reader reader, ref Value value) => Codecs.Any.Read(reader, ref value);

        internal override void PatchMap(Reader reader, ref Value value) => Codecs.Any.PatchMap(reader, ref value);

        internal override void PatchList(Reader reader, ref Value value, int length, int changes) =>
            Codecs.Any.PatchList(reader, ref value, length, changes);

        internal override void Update(Baseline source, ref Value value) => Codecs.Any.Update(source, ref value);

        internal override void Check(Reader reader, Missing missing)
        {
            switch (reader.Next)
            {
                case ValueKind.Real: GameCodecs.Double.Check(reader, missing); break;
                case ValueKind.List: _items.Check(reader, missing); break;
                case ValueKind.Map: CheckMap(reader, missing); break;
                default: reader.Skip(); break;
            }
        }

        private void WriteMap(Writer writer, Dictionary<string, Value> map)
        {
            writer.Map(map.Count);
            using (Nesting.Enter(writer))
            {
                foreach (KeyValuePair<string, Value> entry in map)
                {
                    _keys.WriteKey(writer, entry.Key);
                    try
                    {
                        Write(writer, entry.Value);
                    }
                    catch (Exception error) when (FieldPath.PrependIndex(error, entry.Key))
                    {
                        throw;
                    }
                }
            }
        }

        private void CheckMap(Reader reader, Missing missing)
        {
            using (Nesting.Enter(reader))
            {
                for (int keys = reader.ReadMap(); keys > 0; keys--)
                {
                    Expected.Text(reader).Skip();
                    Check(reader, missing);
                }
            }
        }
    }
}
