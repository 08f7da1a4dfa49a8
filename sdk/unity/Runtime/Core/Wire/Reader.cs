using System;
using System.Runtime.CompilerServices;
using System.Text;

namespace Parlor
{
    public enum ValueKind { Null, Bool, Integer, Real, Text, Bytes, List, Map }

    /// <summary>Reads MessagePack in place. Whatever is cut short or of the wrong kind throws `bad_value`.</summary>
    internal sealed class Reader
    {
        private const ulong MaxSignificand = 1UL << 53;

        private byte[] _bytes;
        private int _end;

        public int Position { get; set; }

        /// <summary>How many of a game's objects and collections the reader is inside.</summary>
        public int Depth { get; set; }

        /// <summary>Null unless a saved state is being read.</summary>
        public Restoring Restoring { get; set; }

        /// <summary>The last field that a restored state had and its class lacks, or null.</summary>
        public string DroppedField { get; private set; }

        public bool IsAtEnd => Position == _end;

        public ValueKind Next
        {
            get
            {
                byte head = Peek();
                if (head <= 0x7f || head >= 0xe0) return ValueKind.Integer;
                if (head <= 0x8f || head >= 0xde) return ValueKind.Map;
                if (head <= 0x9f || head >= 0xdc) return ValueKind.List;
                if (head <= 0xbf || head >= 0xd9) return ValueKind.Text;
                if (head >= 0xcc && head <= 0xd3) return ValueKind.Integer;
                switch (head)
                {
                    case 0xc0: return ValueKind.Null;
                    case 0xc2: case 0xc3: return ValueKind.Bool;
                    case 0xc4: case 0xc5: case 0xc6: return ValueKind.Bytes;
                    case 0xca: case 0xcb: return ValueKind.Real;
                    default: throw ParlorException.BadValue("an extension type is not a value of the protocol");
                }
            }
        }

        public Reader Open(byte[] bytes, int start, int count)
        {
            _bytes = bytes;
            Position = start;
            _end = start + count;
            return this;
        }

        /// <summary>Steps over the next value, and opens `other` on that value alone.</summary>
        public void OpenNext(Reader other)
        {
            int start = Position;
            Skip();
            other.Open(_bytes, start, Position - start);
        }

        public bool TryNull() => TryByte(0xc0);

        public bool TryEmptyList() => TryByte(0x90);

        public bool ReadBool() => Head(ValueKind.Bool) == 0xc3;

        public long ReadLong()
        {
            if (IsAboveLong()) throw ParlorException.BadValue("a number is too large");
            return unchecked((long)ReadBits());
        }

        public ulong ReadULong()
        {
            if (IsAboveLong()) return ReadBits();
            long value = ReadLong();
            return value >= 0 ? (ulong)value : throw ParlorException.BadValue("a number is negative");
        }

        /// <summary>Steps over the next integer if it is this one, which must not be negative.</summary>
        public bool TryIndex(int index)
        {
            if (Peek() <= 0x7f) return TryByte(index);
            int start = Position;
            if (ReadInt() == index) return true;
            Position = start;
            return false;
        }

        public int ReadInt()
        {
            if (Peek() <= 0x7f) return _bytes[Position++];
            long value = ReadLong();
            if (value < int.MinValue || value > int.MaxValue) throw ParlorException.BadValue("a number is too large");
            return (int)value;
        }

        /// <summary>Any integer, a negative one in two's complement.</summary>
        public ulong ReadBits()
        {
            byte head = Head(ValueKind.Integer);
            if (head <= 0x7f || head >= 0xe0) return unchecked((ulong)(sbyte)head);
            if (head <= 0xcf) return BigEndian(1 << (head - 0xcc));
            int size = 1 << (head - 0xd0);
            int unused = 64 - 8 * size;
            return unchecked((ulong)((long)(BigEndian(size) << unused) >> unused));
        }

        public bool IsAboveLong() => Peek() == 0xcf && Position + 1 < _end && _bytes[Position + 1] >= 0x80;

        public double ReadDouble()
        {
            if (Next == ValueKind.Integer) return ReadIntegerAsDouble();
            if (Head(ValueKind.Real) == 0xca) return BitConverter.Int32BitsToSingle(unchecked((int)BigEndian(4)));
            return BitConverter.Int64BitsToDouble(unchecked((long)BigEndian(8)));
        }

        public string ReadText()
        {
            int length = TextLength();
            return Encoding.UTF8.GetString(_bytes, Take(length), length);
        }

        /// <summary>The UTF-8 is good only while its frame is being handled.</summary>
        public ArraySegment<byte> ReadTextInPlace()
        {
            int length = TextLength();
            return new ArraySegment<byte>(_bytes, Take(length), length);
        }

        /// <summary>Steps over the next text if it is this one. Allocates nothing for ASCII.</summary>
        public bool TryText(string text)
        {
            int start = Position;
            int length = TextLength();
            int at = Take(length);
            int same = 0;
            while (same < length && same < text.Length && text[same] < 0x80 && text[same] == _bytes[at + same]) same++;
            if (same == text.Length ? same == length : text[same] >= 0x80 && IsText(at, length, text)) return true;
            Position = start;
            return false;
        }

        public byte[] ReadBytes()
        {
            var copy = new byte[BytesLength()];
            Buffer.BlockCopy(_bytes, Take(copy.Length), copy, 0, copy.Length);
            return copy;
        }

        /// <summary>The bytes are good only while their frame is being handled.</summary>
        public ArraySegment<byte> ReadBytesInPlace()
        {
            int length = BytesLength();
            return new ArraySegment<byte>(_bytes, Take(length), length);
        }

        /// <summary>Steps over any value, and gives its MessagePack without a copy.</summary>
        public ArraySegment<byte> ReadValueInPlace()
        {
            int start = Position;
            Skip();
            return new ArraySegment<byte>(_bytes, start, Position - start);
        }

        /// <summary>Gives the number of items that follow.</summary>
        public int ReadList()
        {
            if ((Peek() & 0xf0) == 0x90) return _bytes[Position++] & 0x0f;
            return Count(2 << (Head(ValueKind.List) - 0xdc));
        }

        /// <summary>Gives the number of keys that follow, each with its value.</summary>
        public int ReadMap()
        {
            if ((Peek() & 0xf0) == 0x80) return _bytes[Position++] & 0x0f;
            return Count(2 << (Head(ValueKind.Map) - 0xde));
        }

        /// <summary>Steps into the next map, up to the value of that key. If it has none, steps over it.</summary>
        public bool FindKey(string key)
        {
            for (int keys = ReadMap(); keys > 0; keys--)
            {
                if (Next == ValueKind.Text && TryText(key)) return true;
                Skip(2);
            }
            return false;
        }

        /// <summary>Steps over a key that no field has, and over its value.</summary>
        public void SkipField()
        {
            if (Restoring != null) DroppedField = ReadText();
            else Skip();
            Skip();
        }

        public void Skip(long values = 1)
        {
            for (; values > 0; values--)
            {
                switch (Next)
                {
                    case ValueKind.Integer: ReadBits(); break;
                    case ValueKind.Real: ReadDouble(); break;
                    case ValueKind.Text: Take(TextLength()); break;
                    case ValueKind.Bytes: Take(BytesLength()); break;
                    case ValueKind.List: values += ReadList(); break;
                    case ValueKind.Map: values += 2L * ReadMap(); break;
                    default: Position++; break;
                }
            }
        }

        public static ParlorException Mismatch(ValueKind wanted, ValueKind found) =>
            ParlorException.BadValue($"expected {wanted}, found {found}");

        private double ReadIntegerAsDouble()
        {
            bool aboveLong = IsAboveLong();
            ulong bits = ReadBits();
            bool negative = !aboveLong && bits > long.MaxValue;
            ulong magnitude = negative ? unchecked(0 - bits) : bits;
            ulong significand = magnitude;
            while (significand > MaxSignificand && significand % 2 == 0) significand /= 2;
            if (significand > MaxSignificand) throw ParlorException.BadValue("a double cannot hold a number exactly");
            return negative ? -(double)magnitude : magnitude;
        }

        private bool TryByte(int wanted)
        {
            if (Peek() != wanted) return false;
            Position++;
            return true;
        }

        private bool IsText(int at, int length, string text) => Encoding.UTF8.GetString(_bytes, at, length) == text;

        private int TextLength()
        {
            byte head = Head(ValueKind.Text);
            return head <= 0xbf ? head & 0x1f : Count(1 << (head - 0xd9));
        }

        private int BytesLength() => Count(1 << (Head(ValueKind.Bytes) - 0xc4));

        // Each thing counted takes a byte at least, so no count can ask for much more memory than its frame has.
        private int Count(int size)
        {
            ulong count = BigEndian(size);
            if (count > (ulong)(_end - Position)) throw CutShort();
            return (int)count;
        }

        private ulong BigEndian(int size)
        {
            ulong value = 0;
            for (int at = Take(size); at < Position; at++) value = value << 8 | _bytes[at];
            return value;
        }

        private byte Head(ValueKind wanted)
        {
            if (Next != wanted) throw Mismatch(wanted, Next);
            return _bytes[Position++];
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private byte Peek() => Position < _end ? _bytes[Position] : throw CutShort();

        private int Take(int size)
        {
            if (size > _end - Position) throw CutShort();
            Position += size;
            return Position - size;
        }

        private static ParlorException CutShort() => ParlorException.BadValue("a value is cut short");
    }
}
