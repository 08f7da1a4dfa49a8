using System;
using System.Collections.Generic;

namespace Parlor.Rules
{
    /// <summary>
    /// Sorts a list or an array in place, and keeps equal items in their order. `List.Sort` and `Array.Sort` leave that
    /// order to the runtime. Strings are compared by their UTF-16 units, in every culture.
    /// </summary>
    public static class StableSorting
    {
        public static void StableSort<T>(this IList<T> items) => items.StableSort(ComparerOf<T>().Compare);

        public static void StableSortBy<T, TKey>(this IList<T> items, Func<T, TKey> keyOf)
        {
            IComparer<TKey> keys = ComparerOf<TKey>();
            items.StableSort((a, b) => keys.Compare(keyOf(a), keyOf(b)));
        }

        public static void StableSort<T>(this IList<T> items, Comparison<T> compare)
        {
            var sorted = new T[items.Count];
            items.CopyTo(sorted, 0);
            MergeSort(sorted, new T[sorted.Length / 2], 0, sorted.Length, compare);
            for (int i = 0; i < sorted.Length; i++) items[i] = sorted[i];
        }

        private static IComparer<T> ComparerOf<T>() =>
            typeof(T) == typeof(string) ? (IComparer<T>)(object)StringComparer.Ordinal : Comparer<T>.Default;

        private static void MergeSort<T>(T[] items, T[] spare, int start, int end, Comparison<T> compare)
        {
            int half = (end - start) / 2;
            if (half == 0) return;
            MergeSort(items, spare, start, start + half, compare);
            MergeSort(items, spare, start + half, end, compare);

            Array.Copy(items, start, spare, 0, half);
            int left = 0;
            int right = start + half;
            for (int next = start; left < half; next++)
            {
                bool takesRight = right < end && compare(spare[left], items[right]) > 0;
                items[next] = takesRight ? items[right++] : spare[left++];
            }
        }
    }
}
