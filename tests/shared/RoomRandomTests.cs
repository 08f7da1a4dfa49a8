using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Tests
{
    public static class RoomRandomTests
    {
        // The first argument is the seed.
        private static readonly Dictionary<string, Func<RoomRandom, long[], IEnumerable<long>>> Draws =
            new Dictionary<string, Func<RoomRandom, long[], IEnumerable<long>>>
            {
                { "below", (random, a) => Six(() => random.Below((int)a[1])) },
                { "between", (random, a) => Six(() => random.Between((int)a[1], (int)a[2])) },
                {
                    "between_fixed",
                    (random, a) => Six(() => random.Between(Fixed.FromRaw(a[1]), Fixed.FromRaw(a[2])).Raw)
                },
                { "fraction", (random, a) => Six(() => random.Fraction().Raw) },
                { "shuffle", (random, a) => Shuffled(random, (int)a[1]) },
            };

        public static void EachDrawGivesItsVectors() =>
            Vectors.Check("room-random", Draws, (draw, texts) =>
            {
                long[] args = texts.Select(Vectors.Integer).ToArray();
                return Vectors.Text(draw(new SplitMixRandom(args[0]), args));
            });

        public static void AnEmptyRangeThrows()
        {
            var random = new SplitMixRandom(1);
            Expect.Throws<ArgumentOutOfRangeException>(() => random.Below(0));
            Expect.Throws<ArgumentOutOfRangeException>(() => random.Between(1, 0));
            Expect.Throws<ArgumentOutOfRangeException>(() => random.Between(Fixed.Epsilon, Fixed.Zero));
        }

        private static IEnumerable<long> Six(Func<long> draw) => Enumerable.Range(0, 6).Select(_ => draw());

        private static long[] Shuffled(RoomRandom random, int count)
        {
            long[] items = Enumerable.Range(0, count).Select(item => (long)item).ToArray();
            random.Shuffle(items);
            return items;
        }
    }
}
