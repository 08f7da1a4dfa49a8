using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Tests
{
    public static class OrderedCollectionTests
    {
        private const int Seed = 18;

        public static void AMapKeepsTheOrderOfAListThroughAnyChanges()
        {
            var random = new SplitMixRandom(Seed);
            var map = new OrderedMap<int, int>();
            var list = new List<KeyValuePair<int, int>>();
            for (int step = 0; step < 5000; step++)
            {
                int key = random.Below(40);
                int place = list.FindIndex(entry => entry.Key == key);
                Expect.Equal(place < 0 ? -1 : list[place].Value, map.GetValueOrDefault(key, -1));
                int choice = random.Below(200);
                if (choice == 0)
                {
                    map.Clear();
                    list.Clear();
                }
                else if (choice < 90)
                {
                    Expect.Equal(place >= 0, map.Remove(key));
                    if (place >= 0) list.RemoveAt(place);
                }
                else
                {
                    map[key] = step;
                    if (place < 0) list.Add(new KeyValuePair<int, int>(key, step));
                    else list[place] = new KeyValuePair<int, int>(key, step);
                }
                Expect.True(map.Count == list.Count && map.SequenceEqual(list), $"the list at {step} of seed {Seed}");
            }
        }

        public static void ALoopMayRemoveAndReplaceButNotAdd()
        {
            OrderedMap<char, int> map = "abcdef".ToOrderedMap(letter => letter, _ => 0);
            string seen = "";
            foreach (char key in map.Keys)
            {
                seen += key;
                map['f']++;
                if (key != 'b') continue;
                foreach (char removed in "cbda") map.Remove(removed);
            }
            Expect.Equal("abef", seen);
            Expect.Equal("0 4", Text(map.Values));
            Expect.Throws<InvalidOperationException>(() =>
            {
                foreach (char key in map.Keys) map['z'] = key;
            });
        }

        public static void ARefusedKeyChangesNothing()
        {
            var map = new OrderedMap<string, int> { { "b", 1 }, { "a", 2 }, { "c", 3 } };
            Expect.True(map.Remove("a", out int removed) && removed == 2, "the removed value");
            Expect.Throws<ArgumentException>(() => map.Add("b", 9));
            Expect.Throws<ArgumentNullException>(() => map.Add(null, 9));
            Expect.Throws<KeyNotFoundException>(() => map["a"]++);
            Expect.True(!map.TryAdd("c", 9) && map.TryAdd("a", 4), "only a new key to be added");
            Expect.Equal("[b, 1] [c, 3] [a, 4]", Text(new OrderedMap<string, int>(map)));
            Expect.True(map.ContainsValue(4) && !map.ContainsValue(9), "only the values that were added");
        }

        public static void LoopsAndReusedPlacesAllocateNothing()
        {
            var map = new OrderedMap<int, int> { [1] = 10, [2] = 20 };
            var set = new OrderedSet<int> { 100, 200 };
            int sum = 0;
            long before = 0;
            for (int round = 0; round < 100; round++)
            {
                if (round == 1) before = GC.GetAllocatedBytesForCurrentThread();
                map.Remove(1);
                map.Add(1, 10);
                foreach (int key in map.Keys) sum += key;
                foreach (int value in map.Values) sum += value;
                foreach (int item in set) sum += item;
            }
            Expect.Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            Expect.Equal(33300, sum);
        }

        public static void ASetCombinesInOrder()
        {
            Expect.Equal("3 1 2 5 4", After(set => set.UnionWith(new[] { 5, 1, 4 })));
            Expect.Equal("3 2", After(set => set.IntersectWith(new[] { 2, 9, 3 })));
            Expect.Equal("3 2", After(set => set.ExceptWith(new[] { 1, 9 })));
            Expect.Equal("1 2 9", After(set => set.SymmetricExceptWith(new[] { 9, 3, 9 })));
            Expect.Equal("2", After(set => Expect.Equal(2, set.RemoveWhere(item => item % 2 == 1))));
            Expect.Equal("3 1 2", After(set => set.UnionWith(set)));
            Expect.Equal("", After(set => set.ExceptWith(set)));
            Expect.Equal("", After(set => set.SymmetricExceptWith(set)));
        }

        public static void ASetComparesAsAHashSetDoes()
        {
            string[] samples = { "", "a", "ab", "bab", "bc", "abc" };
            foreach (string own in samples)
            {
                foreach (string other in samples)
                {
                    Expect.Equal(Relations(new HashSet<char>(own), other), Relations(own.ToOrderedSet(), other));
                }
            }
        }

        public static void ASortKeepsEqualItemsInOrder()
        {
            var random = new SplitMixRandom(Seed);
            for (int count = 0; count < 100; count++)
            {
                List<int> items = Enumerable.Range(0, count).ToList();
                random.Shuffle(items);
                string expected = Text(items.OrderBy(item => item % 5));
                items.StableSortBy(item => item % 5);
                Expect.True(Text(items) == expected, $"a stable order of {count} items of seed {Seed}");
            }
            string[] words = { "b", "a", "B", "A" };
            words.StableSort();
            Expect.Equal("A B a b", Text(words));
        }

        private static string After(Action<OrderedSet<int>> change)
        {
            var set = new OrderedSet<int> { 3, 1, 2, 3 };
            change(set);
            return Text(set.ToArray());
        }

        private static string Relations(ISet<char> set, string other) =>
            $"{set.SetEquals(other)} {set.Overlaps(other)} {set.IsSubsetOf(other)} {set.IsSupersetOf(other)} " +
            $"{set.IsProperSubsetOf(other)} {set.IsProperSupersetOf(other)}";

        private static string Text<T>(IEnumerable<T> items) => string.Join(" ", items);
    }
}
