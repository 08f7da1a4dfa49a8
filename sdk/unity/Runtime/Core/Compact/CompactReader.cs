using System;
using System.Runtime.CompilerServices;
using System.Text;

namespace Parlor
{
    /// <summary>Reads the numbers and texts of a compact patch in place. Each fault throws `bad_value`.</summary>
    internal sealed class CompactReader
    {
        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        private byte[] _bytes;
        private int _position;
        private int _end;

        public bool IsAtEnd => _position == _end;

        public static ParlorException Malformed(string fault) =>
            ParlorException.BadValue("a compact patch is malformed: " + fault);

        public void Open(ArraySegment<byte> patch)
        {
            _bytes = patch.Array;
            _position = patch.Offset;
            _end = patch.Offset + patch.Count;
        }

        public int ReadByte(int most)
        {
            int value = _bytes[Take(1)];
            return value <= most ? value : throw Malformed("a byte has no meaning in its place");
        }

        public ulong ReadVarint()
        {
            ulong value = 0;
            for (int shift = 0; _position < _end; shift += 7)
            {
                ulong group = _bytes[_position++];
                if (shift == 63 && group > 1) throw Malformed("a varint has more than 64 bits");
                value |= (group & 0x7f) << shift;
                if (group < 0x80) return value;
            }
            throw CutShort();
        }

        public long ReadSigned()
        {
            ulong zigzag = ReadVarint();
            return (long)(zigzag >> 1) ^ -(long)(zigzag & 1);
        }

        /// <summary>Each thing counted takes a byte at least.</summary>
        public int ReadCount()
        {
            ulong count = ReadVarint();
            if (count > (ulong)(_end - _position)) throw Malformed("a count is above the bytes that are left");
            return (int)count;
        }

        public double ReadDouble()
        {
            long bits = 0;
            int start = Take(8);
            for (int at = start + 7; at >= start; at--) bits = bits << 8 | _bytes[at];
            double value = BitConverter.Int64BitsToDouble(bits);
            if (double.IsNaN(value) || double.IsInfinity(value)) throw Malformed("a number is not finite");
            return value;
        }

        public ArraySegment<byte> ReadCounted()
        {
            int count = ReadCount();
            return new ArraySegment<byte>(_bytes, Take(count), count);
        }

        public string ReadText()
        {
            int length = ReadCount();
            try
            {
                return StrictUtf8.GetString(_bytes, Take(length), length);
            }
            catch (DecoderFallbackException)
            {
                throw Malformed("a text is not UTF-8");
            }
        }

        /// <summary>Gives `known` itself if the next text is the same and is ASCII.</summary>
        public string ReadText(string known) => known != null && TryAscii(known) ? known : ReadText();

        /// <summary>Steps over the next text if it is this one, and is ASCII.</summary>
        public bool TryAscii(string text)
        {
            int start = _position;
            bool same = ReadCount() == text.Length;
            for (int index = 0; same && index < text.Length; index++)
            {
                same = text[index] < 0x80 && text[index] == _bytes[_position++];
            }
            if (!same) _position = start;
            return same;
        }

        /// <summary>Steps over the mask of a record, and gives its position for <see cref="IsInMask"/>.</summary>
        public int ReadMask(int fields)
        {
            if (fields == 0) throw Malformed("it changes a record that has no fields");
            int mask = Take((fields + 7) / 8);
            int bitsInLastByte = (fields - 1) % 8 + 1;
            if (_bytes[_position - 1] >> bitsInLastByte != 0) throw Malformed("a mask has a bit for no field");
            return mask;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool IsInMask(int mask, int field) => (_bytes[mask + (field >> 3)] >> (field & 7) & 1) != 0;

        private int Take(int size)
        {
            if (size > _end - _position) throw CutShort();
            _position += size;
            return _position - size;
        }

        private static ParlorException CutShort() => Malformed("it ends too soon");
    }
}
