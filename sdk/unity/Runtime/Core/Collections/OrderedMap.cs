using System;
using System.Collections;
using System.Collections.Generic;

namespace Parlor.Rules
{
    /// <summary>
    /// A dictionary that lists its entries in the order in which they were added, whatever was removed. So a state that
    /// was saved and restored has the same order. A loop over it may remove entries and replace values, but not add.
    /// </summary>
    public sealed partial class OrderedMap<TKey, TValue> : IReadOnlyDictionary<TKey, TValue>, ICounted
    {
        private const int End = -1;

        private readonly Dictionary<TKey, int> _indexes = new Dictionary<TKey, int>();
        private Entry[] _entries = Array.Empty<Entry>();
        private int _first = End;
        private int _last = End;
        private int _free = End;
        private int _version;

        public OrderedMap()
        {
        }

        public OrderedMap(IEnumerable<KeyValuePair<TKey, TValue>> entries)
        {
            foreach (KeyValuePair<TKey, TValue> entry in entries) Add(entry.Key, entry.Value);
        }

        public int Count => _indexes.Count;

        public KeyCollection Keys => new KeyCollection(this);

        public ValueCollection Values => new ValueCollection(this);

        IEnumerable<TKey> IReadOnlyDictionary<TKey, TValue>.Keys => Keys;

        IEnumerable<TValue> IReadOnlyDictionary<TKey, TValue>.Values => Values;

        /// <summary>An entry keeps its place when its value is replaced.</summary>
        public TValue this[TKey key]
        {
            get => _entries[_indexes[key]].Value;
            set
            {
                if (_indexes.TryGetValue(key, out int index)) _entries[index].Value = value;
                else Add(key, value);
            }
        }

        public void Add(TKey key, TValue value)
        {
            // The dictionary goes first, so that a key which it refuses changes nothing.
            int index = _free == End ? Count : _free;
            _indexes.Add(key, index);
            if (index == _free) _free = _entries[index].Previous;
            if (index == _entries.Length) Array.Resize(ref _entries, Math.Max(4, 2 * index));

            _entries[index] = new Entry { Key = key, Value = value, Previous = _last, Next = End, IsUsed = true };
            if (_last == End) _first = index;
            else _entries[_last].Next = index;
            _last = index;
            _version++;
        }

        public bool TryAdd(TKey key, TValue value)
        {
            if (ContainsKey(key)) return false;
            Add(key, value);
            return true;
        }

        public bool ContainsKey(TKey key) => _indexes.ContainsKey(key);

        /// <summary>It looks at every entry.</summary>
        public bool ContainsValue(TValue value)
        {
            foreach (TValue other in Values)
            {
                if (EqualityComparer<TValue>.Default.Equals(value, other)) return true;
            }
            return false;
        }

        public bool TryGetValue(TKey key, out TValue value)
        {
            bool isFound = _indexes.TryGetValue(key, out int index);
            value = isFound ? _entries[index].Value : default(TValue);
            return isFound;
        }

        public TValue GetValueOrDefault(TKey key, TValue defaultValue = default(TValue)) =>
            TryGetValue(key, out TValue value) ? value : defaultValue;

        public bool Remove(TKey key) => Remove(key, out TValue _);

        public bool Remove(TKey key, out TValue value)
        {
            value = default(TValue);
            if (!_indexes.TryGetValue(key, out int index)) return false;
            _indexes.Remove(key);

            Entry entry = _entries[index];
            if (entry.Previous == End) _first = entry.Next;
            else _entries[entry.Previous].Next = entry.Next;
            if (entry.Next == End) _last = entry.Previous;
            else _entries[entry.Next].Previous = entry.Previous;

            _entries[index] = new Entry { Previous = _free, Next = entry.Next };
            _free = index;
            value = entry.Value;
            return true;
        }

        public void Clear()
        {
            _indexes.Clear();
            Array.Clear(_entries, 0, _entries.Length);
            _first = End;
            _last = End;
            _free = End;
            _version++;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<KeyValuePair<TKey, TValue>> IEnumerable<KeyValuePair<TKey, TValue>>.GetEnumerator() =>
            GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        // A removed entry keeps its Next for the loops that are running, so free entries are linked by Previous.
        private struct Entry
        {
            public TKey Key;
            public TValue Value;
            public int Previous;
            public int Next;
            public bool IsUsed;
        }
    }
}
