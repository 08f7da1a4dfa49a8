using System;
using System.Runtime.CompilerServices;
using System.Text;

namespace Parlor
{
    /// <summary>Writes MessagePack, each value in its shortest form, into a buffer that it keeps.</summary>
    internal sealed class Writer
    {
        // Encoding.UTF8 would write U+FFFD in place of half a surrogate pair.
        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        private byte[] _bytes;

        public Writer(int capacity = 128)
        {
            _bytes = new byte[capacity];
        }

        public byte[] Bytes => _bytes;

        public int Length { get; set; }

        public ArraySegment<byte> Written => new ArraySegment<byte>(_bytes, 0, Length);

        /// <summary>The buffer does not grow beyond this.</summary>
        public int MaxLength { get; set; } = int.MaxValue;

        /// <summary>How many of a game's objects and collections the writer is inside.</summary>
        public int Depth { get; set; }

        /// <summary>A null that is not allowed is written as a new object, and does not throw.</summary>
        public bool FillsBlanks { get; set; }

        /// <summary>Null unless a state is being saved.</summary>
        public Saving Saving { get; set; }

        /// <summary>A writer that saves a state in every frame sets this, so that saving allocates nothing.</summary>
        public Saving KeptSaving { get; set; }

        public Writer Null() => Head(0xc0, 0, 0);

        public Writer Bool(bool value) => Head(value ? 0xc3 : 0xc2, 0, 0);

        public Writer Integer(long value)
        {
            if (value >= 0) return Unsigned((ulong)value);
            ulong bits = unchecked((ulong)value);
            if (value >= -32) return Head((int)(value & 0xff), 0, 0);
            if (value >= sbyte.MinValue) return Head(0xd0, bits, 1);
            if (value >= short.MinValue) return Head(0xd1, bits, 2);
            return value >= int.MinValue ? Head(0xd2, bits, 4) : Head(0xd3, bits, 8);
        }

        public Writer Unsigned(ulong value)
        {
            if (value <= 0x7f) return Head((int)value, 0, 0);
            return value <= uint.MaxValue ? Sized(0xcc, value) : Head(0xcf, value, 8);
        }

        public Writer Real(double value) => Head(0xcb, unchecked((ulong)BitConverter.DoubleToInt64Bits(value)), 8);

        public Writer Text(string value) => TryShortAscii(value) ? this : Encoded(value, Utf8Length(value));

        /// <summary>Writes U+FFFD in place of half a surrogate pair, where <see cref="Text"/> throws.</summary>
        public Writer LenientText(string value) =>
            TryShortAscii(value) ? this : Encoded(value, Encoding.UTF8.GetByteCount(value));

        /// <summary>Views are mostly keys with small numbers, so for those it checks for room only once.</summary>
        public void Entry(string key, int value)
        {
            byte[] bytes = _bytes;
            int at = Length;
            bool isSmall = key.Length < 32 && value >= -32 && value <= ushort.MaxValue;
            if (!isSmall || at + key.Length + 4 > bytes.Length || !TryPutAscii(key, bytes, at))
            {
                Text(key).Integer(value);
                return;
            }
            at += 1 + key.Length;
            if (value > byte.MaxValue)
            {
                bytes[at++] = 0xcd;
                bytes[at++] = (byte)(value >> 8);
            }
            else if (value > sbyte.MaxValue) bytes[at++] = 0xcc;
            bytes[at] = (byte)(value & 0xff);
            Length = at + 1;
        }

        public Writer Binary(byte[] value) => Sized(0xc4, (ulong)value.Length).Raw(value, 0, value.Length);

        /// <summary>Adds a byte string for the caller to fill, and gives the position of its first byte.</summary>
        public int ReserveBinary(int count) => Sized(0xc4, (ulong)count).Reserve(count);

        public Writer List(int items) => Container(0x90, 0xdc, items);

        public Writer Map(int keys) => Container(0x80, 0xde, keys);

        public Writer Raw(byte[] bytes, int start, int count)
        {
            int at = Reserve(count);
            Buffer.BlockCopy(bytes, start, _bytes, at, count);
            return this;
        }

        /// <summary>Adds bytes for the caller to fill, and gives the position of the first.</summary>
        public int Reserve(int count)
        {
            if (Length + count > _bytes.Length) Grow((long)Length + count);
            Length += count;
            return Length - count;
        }

        public Reader ToReader() => new Reader().Open(_bytes, 0, Length);

        public bool HasSameBytes(Writer other) => HasSameBytes(other.Written);

        public bool HasSameBytes(ArraySegment<byte> other)
        {
            if (Length != other.Count) return false;
            for (int index = 0; index < Length; index++)
            {
                if (_bytes[index] != other.Array[other.Offset + index]) return false;
            }
            return true;
        }

        private static int Utf8Length(string text)
        {
            try
            {
                return StrictUtf8.GetByteCount(text);
            }
            catch (EncoderFallbackException)
            {
                throw ParlorException.BadArgument("a text holds half of a surrogate pair");
            }
        }

        /// <summary>The text must be shorter than 32, and the buffer must have room for it.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool TryPutAscii(string text, byte[] bytes, int at)
        {
            bytes[at] = (byte)(0xa0 | text.Length);
            foreach (char letter in text)
            {
                if (letter >= 0x80) return false;
                bytes[++at] = (byte)letter;
            }
            return true;
        }

        private void Grow(long needed)
        {
            if (needed > MaxLength) throw new UnsendableException($"takes the whole above {MaxLength >> 20} MiB");
            Array.Resize(ref _bytes, (int)Math.Min(Math.Max(needed, 2L * _bytes.Length), MaxLength));
        }

        private bool TryShortAscii(string text)
        {
            if (text.Length >= 32) return false;
            int at = Reserve(1 + text.Length);
            if (TryPutAscii(text, _bytes, at)) return true;
            Length = at;
            return false;
        }

        private Writer Encoded(string text, int length)
        {
            if (length < 32) Head(0xa0 | length, 0, 0);
            else Sized(0xd9, (ulong)length);
            int at = Reserve(length);
            Encoding.UTF8.GetBytes(text, 0, text.Length, _bytes, at);
            return this;
        }

        private Writer Container(int small, int large, int count)
        {
            if (count < 16) return Head(small | count, 0, 0);
            return count <= ushort.MaxValue ? Head(large, (ulong)count, 2) : Head(large + 1, (ulong)count, 4);
        }

        private Writer Sized(int head, ulong value)
        {
            if (value <= byte.MaxValue) return Head(head, value, 1);
            return value <= ushort.MaxValue ? Head(head + 1, value, 2) : Head(head + 2, value, 4);
        }

        private Writer Head(int head, ulong value, int size)
        {
            int at = Reserve(1 + size);
            _bytes[at] = (byte)head;
            for (; size > 0; size--, value >>= 8) _bytes[at + size] = (byte)(value & 0xff);
            return this;
        }
    }
}
