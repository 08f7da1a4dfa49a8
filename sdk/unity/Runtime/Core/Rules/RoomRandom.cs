using System;
using System.Collections.Generic;

namespace Parlor.Rules
{
    /// <summary>Random numbers that a replay gets again. Keep no reference to it after your method returns.</summary>
    public abstract class RoomRandom
    {
        internal RoomRandom()
        {
        }

        /// <summary>Every result from 0 to `bound` - 1 is equally likely.</summary>
        public int Below(int bound)
        {
            if (bound <= 0) throw new ArgumentOutOfRangeException(nameof(bound), "it must be above 0");
            return (int)Draw((ulong)bound);
        }

        /// <summary>Both ends are possible.</summary>
        public int Between(int min, int max)
        {
            if (max < min) throw new ArgumentOutOfRangeException(nameof(max), "it must not be below min");
            return (int)(min + (long)Draw((ulong)((long)max - min + 1)));
        }

        /// <summary>Every step from `min` to `max` is equally likely, and both ends are possible.</summary>
        public Fixed Between(Fixed min, Fixed max)
        {
            if (max < min) throw new ArgumentOutOfRangeException(nameof(max), "it must not be below min");
            ulong span = unchecked((ulong)(max.Raw - min.Raw));
            ulong steps = span == ulong.MaxValue ? NextBits() : Draw(span + 1);
            return Fixed.FromRaw(unchecked(min.Raw + (long)steps));
        }

        /// <summary>At least 0, and less than 1.</summary>
        public Fixed Fraction() => Between(Fixed.Zero, Fixed.One - Fixed.Epsilon);

        public T Pick<T>(IReadOnlyList<T> items)
        {
            if (items.Count == 0) throw new ArgumentException("there is nothing to pick", nameof(items));
            return items[Below(items.Count)];
        }

        public void Shuffle<T>(IList<T> items)
        {
            for (int size = items.Count; size > 1; size--)
            {
                int other = Below(size);
                T last = items[size - 1];
                items[size - 1] = items[other];
                items[other] = last;
            }
        }

        internal abstract ulong NextBits();

        private ulong Draw(ulong range)
        {
            // Draws below this would favour small numbers.
            ulong uneven = unchecked(0 - range) % range;
            ulong draw = NextBits();
            while (draw < uneven) draw = NextBits();
            return draw % range;
        }
    }
}
