using System;
using System.Collections;
using System.Collections.Generic;

namespace Parlor.Rules
{
    // These are structs, so that a loop allocates nothing.
    public sealed partial class OrderedMap<TKey, TValue>
    {
        public struct Enumerator : IEnumerator<KeyValuePair<TKey, TValue>>
        {
            private readonly OrderedMap<TKey, TValue> _map;
            private readonly int _version;
            private int _next;

            internal Enumerator(OrderedMap<TKey, TValue> map)
            {
                _map = map;
                _version = map._version;
                _next = map._first;
                Current = default(KeyValuePair<TKey, TValue>);
            }

            public KeyValuePair<TKey, TValue> Current { get; private set; }

            object IEnumerator.Current => Current;

            public bool MoveNext()
            {
                if (_version != _map._version)
                {
                    throw new InvalidOperationException("the collection was added to or cleared during a loop over it");
                }
                Entry[] entries = _map._entries;
                while (_next != End && !entries[_next].IsUsed) _next = entries[_next].Next;
                if (_next == End) return false;
                Current = new KeyValuePair<TKey, TValue>(entries[_next].Key, entries[_next].Value);
                _next = entries[_next].Next;
                return true;
            }

            public void Reset() => _next = _map._first;

            public void Dispose()
            {
            }
        }

        public readonly struct KeyCollection : IReadOnlyCollection<TKey>, ICounted
        {
            private readonly OrderedMap<TKey, TValue> _map;

            internal KeyCollection(OrderedMap<TKey, TValue> map)
            {
                _map = map;
            }

            public int Count => _map.Count;

            public KeyEnumerator GetEnumerator() => new KeyEnumerator(_map);

            IEnumerator<TKey> IEnumerable<TKey>.GetEnumerator() => GetEnumerator();

            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }

        public struct KeyEnumerator : IEnumerator<TKey>
        {
            private Enumerator _entries;

            internal KeyEnumerator(OrderedMap<TKey, TValue> map)
            {
                _entries = new Enumerator(map);
            }

            public TKey Current => _entries.Current.Key;

            object IEnumerator.Current => Current;

            public bool MoveNext() => _entries.MoveNext();

            public void Reset() => _entries.Reset();

            public void Dispose() => _entries.Dispose();
        }

        public readonly struct ValueCollection : IReadOnlyCollection<TValue>, ICounted
        {
            private readonly OrderedMap<TKey, TValue> _map;

            internal ValueCollection(OrderedMap<TKey, TValue> map)
            {
                _map = map;
            }

            public int Count => _map.Count;

            public ValueEnumerator GetEnumerator() => new ValueEnumerator(_map);

            IEnumerator<TValue> IEnumerable<TValue>.GetEnumerator() => GetEnumerator();

            IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        }

        public struct ValueEnumerator : IEnumerator<TValue>
        {
            private Enumerator _entries;

            internal ValueEnumerator(OrderedMap<TKey, TValue> map)
            {
                _entries = new Enumerator(map);
            }

            public TValue Current => _entries.Current.Value;

            object IEnumerator.Current => Current;

            public bool MoveNext() => _entries.MoveNext();

            public void Reset() => _entries.Reset();

            public void Dispose() => _entries.Dispose();
        }
    }
}
