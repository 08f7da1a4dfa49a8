using System;
using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor
{
    /// <summary>An entry whose key this build does not know, such as a new member of an enum, is left out.</summary>
    internal sealed class OrderedMapCodec<TKey, T> : Codec<OrderedMap<TKey, T>>
    {
        [ThreadStatic] private static Writer _keyWriter;

        private readonly Codec<TKey> _key;
        private readonly IKeyCodec<TKey> _keyText;
        private readonly Codec<T> _item;

        public OrderedMapCodec(Codec<TKey> key, Codec<T> item)
        {
            _key = key;
            _keyText = (IKeyCodec<TKey>)key;
            _item = item;
        }

        private static bool HasTextKeys => typeof(TKey) == typeof(string);

        internal override OrderedMap<TKey, T> Blank() => new OrderedMap<TKey, T>();

        internal override Codec<OrderedMap<TKey, T>> NewSaved() => new SavedMap<TKey, T>(_key.Saved, _item.Saved);

        internal override void Write(Writer writer, OrderedMap<TKey, T> value)
        {
            writer.Map(value?.Count ?? 0);
            if (value == null) return;
            using (Nesting.Enter(writer))
            {
                foreach (KeyValuePair<TKey, T> entry in value)
                {
                    try
                    {
                        _keyText.WriteKey(writer, entry.Key);
                        _item.Write(writer, entry.Value);
                    }
                    catch (Exception error) when (FieldPath.PrependIndex(error, entry.Key))
                    {
                        throw;
                    }
                }
            }
        }

        internal override void Check(Reader reader, Missing missing)
        {
            using (Nesting.Enter(reader))
            {
                for (int count = Expected.Map(reader); count > 0; count--)
                {
                    if (!_keyText.TryReadKey(Expected.Text(reader), out TKey key))
                    {
                        throw Expected.Error("keys of the type " + typeof(TKey).Name);
                    }
                    try
                    {
                        _item.Check(reader, missing);
                    }
                    catch (Exception error) when (FieldPath.PrependIndex(error, key))
                    {
                        throw;
                    }
                }
            }
        }

        internal override void Read(Reader reader, ref OrderedMap<TKey, T> value)
        {
            int count = Expected.Map(reader);
            value = value ?? Blank();
            if (!HasSameKeys(reader, count, value)) value.Clear();
            for (; count > 0; count--)
            {
                if (!TryReadKey(reader, value, out TKey key)) continue;
                value.TryGetValue(key, out T item);
                _item.Read(reader, ref item);
                value[key] = item;
            }
        }

        internal override void PatchMap(Reader reader, ref OrderedMap<TKey, T> value)
        {
            if (value == null) throw BadPatch();
            for (int changes = reader.ReadMap(); changes > 0; changes--)
            {
                if (!TryReadKey(reader, value, out TKey key)) continue;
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

        internal override void Update(Baseline source, ref OrderedMap<TKey, T> value)
        {
            if (value == null || !source.IsChanged(CompactKind.Map))
            {
                base.Update(source, ref value);
                return;
            }
            foreach (string removed in source.Map.Removed)
            {
                if (TryParseKey(removed, out TKey key)) value.Remove(key);
            }
            foreach (KeyValuePair<string, Baseline> entry in source.Map.Entries)
            {
                if (!source.HasReached(entry.Value) || !TryParseKey(entry.Key, out TKey key)) continue;
                bool isThere = value.TryGetValue(key, out T item);
                _item.UpdateOrRead(entry.Value, ref item, isThere);
                value[key] = item;
            }
        }

        /// <summary>Looks ahead at `count` entries, and leaves the reader where it was.</summary>
        private bool HasSameKeys(Reader reader, int count, OrderedMap<TKey, T> map)
        {
            if (count != map.Count) return false;
            int start = reader.Position;
            int same = 0;
            foreach (TKey known in map.Keys)
            {
                if (!TryReadKey(reader, map, out TKey key) || !EqualityComparer<TKey>.Default.Equals(key, known)) break;
                reader.Skip();
                same++;
            }
            reader.Position = start;
            return same == count;
        }

        /// <summary>
        /// Gives the map's own string for a key that it has, so that a tick allocates nothing. If the key is unknown,
        /// it steps over the whole entry.
        /// </summary>
        private bool TryReadKey(Reader reader, OrderedMap<TKey, T> map, out TKey key)
        {
            if (HasTextKeys && map.Count <= MapCodec<T>.MaxKeysToSearch)
            {
                foreach (TKey known in map.Keys)
                {
                    key = known;
                    if (reader.TryText((string)(object)known)) return true;
                }
            }
            if (_keyText.TryReadKey(reader, out key)) return true;
            reader.Skip();
            return false;
        }

        private bool TryParseKey(string text, out TKey key)
        {
            if (HasTextKeys)
            {
                key = (TKey)(object)text;
                return true;
            }
            Writer writer = _keyWriter ?? (_keyWriter = new Writer());
            writer.Length = 0;
            writer.Text(text);
            Reader reader = Baseline.SharedReader(new ArraySegment<byte>(writer.Bytes, 0, writer.Length));
            return _keyText.TryReadKey(reader, out key);
        }
    }

    internal sealed class DictionaryCodec<TKey, T> : CopyingCodec<Dictionary<TKey, T>, OrderedMap<TKey, T>>
    {
        public DictionaryCodec(Codec<TKey> key, Codec<T> item) : base(new OrderedMapCodec<TKey, T>(key, item))
        {
        }

        protected override void CopyOut(Dictionary<TKey, T> value, OrderedMap<TKey, T> copy)
        {
            copy.Clear();
            if (value == null) return;
            foreach (KeyValuePair<TKey, T> entry in value) copy.Add(entry.Key, entry.Value);
        }

        protected override Dictionary<TKey, T> CopyIn(OrderedMap<TKey, T> copy, Dictionary<TKey, T> value)
        {
            value = value ?? new Dictionary<TKey, T>();
            value.Clear();
            foreach (KeyValuePair<TKey, T> entry in copy) value.Add(entry.Key, entry.Value);
            return value;
        }
    }
}
