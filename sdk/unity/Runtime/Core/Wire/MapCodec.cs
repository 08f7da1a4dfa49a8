using System.Collections.Generic;

namespace Parlor
{
    internal sealed class MapCodec<T> : Codec<Dictionary<string, T>>
    {
        // Above this, a search among the known keys costs more than a new string does.
        private const int MaxKeysToSearch = 64;

        private readonly Codec<T> _item;

        public MapCodec(Codec<T> item)
        {
            _item = item;
        }

        internal override Dictionary<string, T> Blank() => new Dictionary<string, T>();

        internal override void Write(Writer writer, Dictionary<string, T> value)
        {
            writer.Map(value?.Count ?? 0);
            if (value == null) return;
            foreach (KeyValuePair<string, T> entry in value) _item.Write(writer.Text(entry.Key), entry.Value);
        }

        internal override void Read(Reader reader, ref Dictionary<string, T> value)
        {
            int count = reader.ReadMap();
            value = value ?? Blank();
            if (!HasSameKeys(reader, count, value)) value.Clear();
            for (; count > 0; count--)
            {
                string key = ReadKey(reader, value);
                value.TryGetValue(key, out T item);
                _item.Read(reader, ref item);
                value[key] = item;
            }
        }

        internal override void PatchMap(Reader reader, ref Dictionary<string, T> value)
        {
            if (value == null) throw BadPatch();
            for (int changes = reader.ReadMap(); changes > 0; changes--)
            {
                string key = ReadKey(reader, value);
                if (reader.TryEmptyList())
                {
                    value.Remove(key);
                    continue;
                }
                value.TryGetValue(key, out T item);
                _item.Patch(reader, ref item);
                value[key] = item;
            }
        }

        /// <summary>Looks ahead at `count` entries, and leaves the reader where it was.</summary>
        private static bool HasSameKeys(Reader reader, int count, Dictionary<string, T> map)
        {
            int start = reader.Position;
            bool same = count == map.Count;
            for (; same && count > 0; count--)
            {
                same = map.ContainsKey(ReadKey(reader, map));
                reader.Skip();
            }
            reader.Position = start;
            return same;
        }

        /// <summary>Gives the map's own string for a key that it has, so that a tick allocates nothing.</summary>
        private static string ReadKey(Reader reader, Dictionary<string, T> map)
        {
            if (map.Count > MaxKeysToSearch) return reader.ReadText();
            foreach (KeyValuePair<string, T> entry in map)
            {
                if (reader.TryText(entry.Key)) return entry.Key;
            }
            return reader.ReadText();
        }
    }
}
