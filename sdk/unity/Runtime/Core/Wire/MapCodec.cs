using System.Collections.Generic;

namespace Parlor
{
    internal sealed class MapCodec<T> : Codec<Dictionary<string, T>>
    {
        // Above this, a search among the known keys costs more than a new string does.
        internal const int MaxKeysToSearch = 64;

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

        internal override void Update(Baseline source, ref Dictionary<string, T> value)
        {
            if (value == null || !source.IsChangedMap) base.Update(source, ref value);
            else if (source.Is(CompactKind.Map)) UpdateFromMap(source, value);
            else UpdateFromRecord(source, value);
        }

        private void UpdateFromMap(Baseline source, Dictionary<string, T> map)
        {
            foreach (string key in source.Map.Removed) map.Remove(key);
            foreach (KeyValuePair<string, Baseline> entry in source.Map.Entries)
            {
                if (source.HasReached(entry.Value)) UpdateEntry(entry.Value, map, entry.Key);
            }
        }

        private void UpdateFromRecord(Baseline source, Dictionary<string, T> map)
        {
            for (int field = 0; field < source.Count; field++)
            {
                if (!source.HasReached(source.Items[field])) continue;
                if (source.Omits(field)) map.Remove(source.Type.Names[field]);
                else UpdateEntry(source.Items[field], map, source.Type.Names[field]);
            }
        }

        private void UpdateEntry(Baseline source, Dictionary<string, T> map, string key)
        {
            bool isThere = map.TryGetValue(key, out T item);
            _item.UpdateOrRead(source, ref item, isThere);
            map[key] = item;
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
        internal static string ReadKey(Reader reader, Dictionary<string, T> map)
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
