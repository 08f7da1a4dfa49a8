using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Rules
{
    /// <summary>
    /// A set that lists its items in the order in which they were added, whatever was removed. It cannot hold null. A
    /// loop over it may remove items, but not add.
    /// </summary>
    public sealed class OrderedSet<T> : ISet<T>, IReadOnlyCollection<T>, ICounted
    {
        private readonly OrderedMap<T, bool> _items = new OrderedMap<T, bool>();

        public OrderedSet()
        {
        }

        public OrderedSet(IEnumerable<T> items)
        {
            UnionWith(items);
        }

        public int Count => _items.Count;

        bool ICollection<T>.IsReadOnly => false;

        /// <summary>An item that is there already keeps its place, and gives false.</summary>
        public bool Add(T item) => _items.TryAdd(item, true);

        public bool Contains(T item) => item != null && _items.ContainsKey(item);

        public bool Remove(T item) => item != null && _items.Remove(item);

        /// <summary>Gives the number of items that it removed.</summary>
        public int RemoveWhere(Predicate<T> match)
        {
            int before = Count;
            foreach (T item in this)
            {
                if (match(item)) Remove(item);
            }
            return before - Count;
        }

        public void Clear() => _items.Clear();

        public void UnionWith(IEnumerable<T> other)
        {
            foreach (T item in other) Add(item);
        }

        public void ExceptWith(IEnumerable<T> other)
        {
            foreach (T item in other) Remove(item);
        }

        public void IntersectWith(IEnumerable<T> other)
        {
            var kept = new HashSet<T>(other);
            RemoveWhere(item => !kept.Contains(item));
        }

        public void SymmetricExceptWith(IEnumerable<T> other)
        {
            foreach (T item in new OrderedSet<T>(other))
            {
                if (!Remove(item)) Add(item);
            }
        }

        public bool Overlaps(IEnumerable<T> other) => other.Any(Contains);

        public bool SetEquals(IEnumerable<T> other) => new HashSet<T>(other).SetEquals(this);

        public bool IsSubsetOf(IEnumerable<T> other) => new HashSet<T>(other).IsSupersetOf(this);

        public bool IsSupersetOf(IEnumerable<T> other) => other.All(Contains);

        public bool IsProperSubsetOf(IEnumerable<T> other) => new HashSet<T>(other).IsProperSupersetOf(this);

        public bool IsProperSupersetOf(IEnumerable<T> other) => new HashSet<T>(other).IsProperSubsetOf(this);

        public void CopyTo(T[] array, int arrayIndex)
        {
            if (arrayIndex < 0 || array.Length - arrayIndex < Count)
            {
                throw new ArgumentOutOfRangeException(nameof(arrayIndex), "the items do not fit there");
            }
            foreach (T item in this) array[arrayIndex++] = item;
        }

        public OrderedMap<T, bool>.KeyEnumerator GetEnumerator() => _items.Keys.GetEnumerator();

        void ICollection<T>.Add(T item) => Add(item);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
