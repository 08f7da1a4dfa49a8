using System;

namespace Parlor
{
    /// <summary>
    /// Travels by name. A zero without a name is the empty text, because every new object has it. A name that this
    /// build does not know is read as -1.
    /// </summary>
    internal sealed class EnumCodec<T> : Codec<T>, IKeyCodec<T>
    {
        private readonly Func<long, T> _fromBits;
        private readonly Func<T, long> _toBits;
        private readonly T[] _members;
        private readonly long[] _numbers;
        private readonly string[] _names;

        public EnumCodec(Func<long, T> fromBits, Func<T, long> toBits, T[] members, string[] names)
        {
            _fromBits = fromBits;
            _toBits = toBits;
            _members = members;
            _numbers = Array.ConvertAll(members, member => toBits(member));
            _names = names;
        }

        public void WriteKey(Writer writer, T key) => Write(writer, key);

        public bool TryReadKey(Reader reader, out T key)
        {
            if (TryReadName(reader, out key) || TryReadUnnamedZero(reader)) return true;
            reader.Skip();
            return false;
        }

        internal override Codec<T> NewSaved() => new SavedEnum(this);

        internal override void Write(Writer writer, T value)
        {
            long number = _toBits(value);
            string name = NameOf(number);
            if (name == null && number != 0)
            {
                throw new UnsendableException(
                    FormattableString.Invariant($"is {number}, which has no name; name it, or mark its enum [Flags]"));
            }
            writer.Text(name ?? "");
        }

        internal override void Read(Reader reader, ref T value)
        {
            if (!TryReadKey(Expected.Text(reader), out value)) value = _fromBits(-1);
        }

        internal override void Check(Reader reader, Missing missing)
        {
            if (TryReadName(Expected.Text(reader), out T _)) return;
            if (missing == Missing.IsRefused || !TryReadUnnamedZero(reader)) throw UnknownName();
        }

        private string NameOf(long number)
        {
            for (int index = 0; index < _numbers.Length; index++)
            {
                if (_numbers[index] == number) return _names[index];
            }
            return null;
        }

        private bool TryReadName(Reader reader, out T value)
        {
            int index = 0;
            while (index < _names.Length && !reader.TryText(_names[index])) index++;
            value = index < _names.Length ? _members[index] : default(T);
            return index < _names.Length;
        }

        private bool TryReadUnnamedZero(Reader reader) => NameOf(0) == null && reader.TryText("");

        private ParlorException UnknownName() => Expected.Error("one of: " + string.Join(" ", _names));

        /// <summary>A name outlasts a change of order. A value without one is kept as its number.</summary>
        private sealed class SavedEnum : Codec<T>
        {
            private readonly EnumCodec<T> _enum;

            public SavedEnum(EnumCodec<T> codec)
            {
                _enum = codec;
            }

            internal override void Write(Writer writer, T value)
            {
                long number = _enum._toBits(value);
                string name = _enum.NameOf(number);
                if (name == null) writer.Integer(number);
                else writer.Text(name);
            }

            internal override void Read(Reader reader, ref T value)
            {
                if (reader.Next == ValueKind.Integer) value = _enum._fromBits(reader.ReadLong());
                else if (!_enum.TryReadName(Expected.Text(reader), out value)) throw _enum.UnknownName();
            }
        }
    }
}
