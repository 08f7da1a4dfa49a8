using System;
using System.Collections.Generic;

namespace Parlor.Rules
{
    /// <summary>These take the place of `ToDictionary` and `ToHashSet` in the rules.</summary>
    public static class OrderedConversions
    {
        public static OrderedSet<T> ToOrderedSet<T>(this IEnumerable<T> items) => new OrderedSet<T>(items);

        public static OrderedMap<TKey, T> ToOrderedMap<T, TKey>(this IEnumerable<T> items, Func<T, TKey> keyOf) =>
            items.ToOrderedMap(keyOf, item => item);

        public static OrderedMap<TKey, TValue> ToOrderedMap<T, TKey, TValue>(
            this IEnumerable<T> items, Func<T, TKey> keyOf, Func<T, TValue> valueOf)
        {
            var map = new OrderedMap<TKey, TValue>();
            foreach (T item in items) map.Add(keyOf(item), valueOf(item));
            return map;
        }
    }
}
