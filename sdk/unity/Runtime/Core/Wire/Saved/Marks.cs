using System;

namespace Parlor
{
    /// <summary>What MessagePack has no form for. The numbers are stored, so they must not change.</summary>
    internal enum Mark { Reference, Utf16, Fixed, Map, Grid, Bytes, NullValue }

    /// <summary>In a saved state, a byte string is a mark and then the bytes that belong to it.</summary>
    internal static class Marks
    {
        /// <summary>Gives the position of `count` bytes for the caller to fill.</summary>
        public static int Write(Writer writer, Mark mark, int count = 0)
        {
            int at = writer.ReserveBinary(1 + count);
            writer.Bytes[at] = (byte)mark;
            return at + 1;
        }

        public static bool TryRead(Reader reader, Mark mark, out ArraySegment<byte> content)
        {
            content = default(ArraySegment<byte>);
            if (reader.Next != ValueKind.Bytes) return false;
            int start = reader.Position;
            ArraySegment<byte> bytes = reader.ReadBytesInPlace();
            if (bytes.Count == 0 || bytes.Array[bytes.Offset] != (byte)mark)
            {
                reader.Position = start;
                return false;
            }
            content = new ArraySegment<byte>(bytes.Array, bytes.Offset + 1, bytes.Count - 1);
            return true;
        }

        /// <summary>Steps into a list that starts with the mark, and counts its other items. Else gives -1.</summary>
        public static int TryReadList(Reader reader, Mark mark)
        {
            int start = reader.Position;
            int count = reader.Next == ValueKind.List ? reader.ReadList() : 0;
            if (count > 0 && TryRead(reader, mark, out ArraySegment<byte> _)) return count - 1;
            reader.Position = start;
            return -1;
        }

        /// <summary>Numbers have their highest byte first, as in MessagePack.</summary>
        public static void PutNumber(Writer writer, int at, int size, long number)
        {
            for (; size > 0; size--, number >>= 8) writer.Bytes[at + size - 1] = (byte)(number & 0xff);
        }

        public static long NumberIn(byte[] bytes, int at, int size)
        {
            long number = 0;
            for (int index = 0; index < size; index++) number = number << 8 | bytes[at + index];
            return number;
        }
    }
}
