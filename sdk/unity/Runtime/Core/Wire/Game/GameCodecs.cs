using System;
using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor
{
    /// <summary>
    /// The codecs for the types of a game in C#. Only generated code calls these. Stored games call them too, so their
    /// signatures must not change.
    /// </summary>
    public static class GameCodecs
    {
        public static readonly Codec<bool> Bool = new BoolCodec();
        public static readonly Codec<sbyte> SByte = Integer(sbyte.MinValue, 0x7f, n => (sbyte)n, v => v);
        public static readonly Codec<byte> Byte = Integer(0, byte.MaxValue, n => (byte)n, v => v);
        public static readonly Codec<short> Short = Integer(short.MinValue, 0x7fff, n => (short)n, v => v);
        public static readonly Codec<ushort> UShort = Integer(0, ushort.MaxValue, n => (ushort)n, v => v);
        public static readonly Codec<int> Int = Integer(int.MinValue, int.MaxValue, n => (int)n, v => v);
        public static readonly Codec<uint> UInt = Integer(0, uint.MaxValue, n => (uint)n, v => v);
        public static readonly Codec<long> Long = Integer(long.MinValue, long.MaxValue, n => n, v => v);

        public static readonly Codec<ulong> ULong =
            Integer(0, ulong.MaxValue, n => unchecked((ulong)n), v => unchecked((long)v));

        public static readonly Codec<float> Float = RoundedFloat(0);
        public static readonly Codec<double> Double = RoundedDouble(0);
        public static readonly Codec<Fixed> Fixed = new FixedCodec();
        public static readonly Codec<char> Char = new CharCodec();
        public static readonly Codec<string> String = new StringCodec();
        public static readonly Codec<Value> Value = new GameValueCodec();

        /// <summary>A whole number, or a set of flags. An unsigned one is converted by its bits.</summary>
        public static Codec<T> Integer<T>(long min, ulong max, Func<long, T> fromBits, Func<T, long> toBits) =>
            new IntegerCodec<T>(min, max, fromBits, toBits);

        public static Codec<float> RoundedFloat(int scale) =>
            new RealCodec<float>(scale, float.MaxValue, n => (float)n, v => v);

        public static Codec<double> RoundedDouble(int scale) =>
            new RealCodec<double>(scale, double.MaxValue, n => n, v => v);

        public static Codec<T> Enum<T>(Func<long, T> fromBits, Func<T, long> toBits, T[] members, string[] names) =>
            new EnumCodec<T>(fromBits, toBits, members, names);

        /// <summary>Each number in a client's value must be in this range.</summary>
        public static Codec<T> Between<T>(Codec<T> codec, long min, long max) => new BetweenCodec<T>(codec, min, max);

        public static Codec<List<T>> List<T>(Codec<T> item) => new GameListCodec<T>(item);

        public static Codec<T[]> Array<T>(Codec<T> item) => new ArrayCodec<T>(item);

        public static Codec<T[,]> Grid<T>(Codec<T> item) => new GridCodec<T>(item);

        public static Codec<Queue<T>> Queue<T>(Codec<T> item) => new QueueCodec<T>(item);

        public static Codec<Stack<T>> Stack<T>(Codec<T> item) => new StackCodec<T>(item);

        public static Codec<OrderedSet<T>> OrderedSet<T>(Codec<T> item) => new OrderedSetCodec<T>(item);

        /// <summary>The key must be a string, an integer or an enum.</summary>
        public static Codec<OrderedMap<TKey, T>> OrderedMap<TKey, T>(Codec<TKey> key, Codec<T> item) =>
            new OrderedMapCodec<TKey, T>(key, item);

        /// <summary>It is only for messages, and has no saved form.</summary>
        public static Codec<Dictionary<TKey, T>> Dictionary<TKey, T>(Codec<TKey> key, Codec<T> item) =>
            new DictionaryCodec<TKey, T>(key, item);

        /// <summary>A class and its subclasses. `blank` is the index of the choice that stands in for a null.</summary>
        public static Codec<T> Variant<T>(string name, int blank, params Choice<T>[] choices) where T : class =>
            new SubclassCodec<T>(name, blank, choices);

        public static Choice<T> Choice<T, TSubclass>(string tag, ObjectCodec<TSubclass> codec)
            where T : class where TSubclass : class, T => new Choice<T, TSubclass>(tag, codec);

        /// <summary>The form in which a state is saved.</summary>
        public static Codec<T> State<T>(Codec<T> codec) => new SavedStateCodec<T>(codec);
    }
}
