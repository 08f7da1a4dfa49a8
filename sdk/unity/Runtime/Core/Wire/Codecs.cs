using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>The codecs of simple types, and the ways to combine them. Keep the results in static fields.</summary>
    public static class Codecs
    {
        public static readonly Codec<bool> Bool = new Scalar<bool>(r => r.ReadBool(), (w, v) => w.Bool(v));
        public static readonly Codec<int> Int = new IntCodec();
        public static readonly Codec<long> Long = new LongCodec();
        public static readonly Codec<ulong> ULong = new Scalar<ulong>(r => r.ReadULong(), (w, v) => w.Unsigned(v));
        public static readonly Codec<double> Double = new DoubleCodec();
        public static readonly Codec<string> Text = new TextCodec();
        public static readonly Codec<Value> Any = new ValueCodec();

        internal static readonly Codec<byte[]> Bytes = new Scalar<byte[]>(r => r.ReadBytes(), (w, v) => w.Binary(v));
        internal static readonly Codec<int?> OptionalInt = Nullable(Int);
        internal static readonly Codec<long?> OptionalLong = Nullable(Long);
        internal static readonly Codec<string> OptionalText = Optional(Text);
        internal static readonly Codec<List<int>> Ints = List(Int);
        internal static readonly Codec<List<long>> Longs = List(Long);

        public static Codec<List<T>> List<T>(Codec<T> item) => new ListCodec<T>(item);

        public static Codec<Dictionary<string, T>> Map<T>(Codec<T> item) => new MapCodec<T>(item);

        public static Codec<T?> Nullable<T>(Codec<T> codec) where T : struct => new NullableCodec<T>(codec);

        public static Codec<T> Optional<T>(Codec<T> codec) where T : class => new OptionalCodec<T>(codec);

        /// <summary>
        /// A packed type travels as a list, without its keys. With `omitsNulls`, a key that is absent means null.
        /// </summary>
        public static Codec<T> Class<T>(Func<T> create, bool packed = false, bool omitsNulls = false)
            where T : Record => new FieldsCodec<T>(create, packed, omitsNulls);

        public static Codec<T> Struct<T>(bool packed = false) where T : struct, IFields =>
            new FieldsCodec<T>(null, packed, false);

        /// <summary>Travels by name. A name that is not among these is read as -1, which cannot be written.</summary>
        public static Codec<T> Enum<T>(Func<int, T> fromIndex, Func<T, int> toIndex, params string[] names) =>
            new Scalar<T>(r => fromIndex(ReadName(r, names)), (w, v) => w.Text(NameAt(names, toIndex(v))));

        /// <summary>One of several records, by the name under its key "do". An unknown one is none of them.</summary>
        public static Codec<Record> Variant(Func<string, Record> create) => new VariantCodec(create);

        private static string NameAt(string[] names, int index) =>
            index >= 0 && index < names.Length
                ? names[index]
                : throw ParlorException.BadArgument("an enum has a value without a name");

        private static int ReadName(Reader reader, string[] names)
        {
            for (int index = 0; index < names.Length; index++)
            {
                if (reader.TryText(names[index])) return index;
            }
            reader.Skip();
            return -1;
        }

        private sealed class Scalar<T> : Codec<T>
        {
            private readonly Func<Reader, T> _read;
            private readonly Action<Writer, T> _write;

            public Scalar(Func<Reader, T> read, Action<Writer, T> write)
            {
                _read = read;
                _write = write;
            }

            internal override void Write(Writer writer, T value) => _write(writer, value);

            internal override void Read(Reader reader, ref T value) => value = _read(reader);
        }

        private sealed class IntCodec : Codec<int>
        {
            internal override void Write(Writer writer, int value) => writer.Integer(value);

            internal override void Read(Reader reader, ref int value) => value = reader.ReadInt();

            internal override void Update(Baseline source, ref int value)
            {
                if (source.Is(CompactKind.Int32)) value = (int)source.Integer;
                else base.Update(source, ref value);
            }
        }

        private sealed class LongCodec : Codec<long>
        {
            internal override void Write(Writer writer, long value) => writer.Integer(value);

            internal override void Read(Reader reader, ref long value) => value = reader.ReadLong();

            internal override void Update(Baseline source, ref long value)
            {
                if (source.Is(CompactKind.Int64)) value = source.Integer;
                else base.Update(source, ref value);
            }
        }

        private sealed class DoubleCodec : Codec<double>
        {
            internal override void Write(Writer writer, double value) => writer.Real(value);

            internal override void Read(Reader reader, ref double value) => value = reader.ReadDouble();

            internal override void Update(Baseline source, ref double value)
            {
                if (source.Is(CompactKind.Real)) value = source.Real;
                else base.Update(source, ref value);
            }
        }

        private sealed class TextCodec : Codec<string>
        {
            internal override string Blank() => "";

            internal override void Write(Writer writer, string value) => writer.Text(value ?? "");

            internal override void Read(Reader reader, ref string value)
            {
                if (value == null || !reader.TryText(value)) value = reader.ReadText();
            }

            internal override void Update(Baseline source, ref string value)
            {
                if (source.Is(CompactKind.Text)) value = source.Text;
                else base.Update(source, ref value);
            }
        }
    }
}
