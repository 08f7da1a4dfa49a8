using System;

namespace Parlor
{
    /// <summary>A frame as it travels: `[FRAME, [[SEAT, DATA], ...]]`, and perhaps the seats that left.</summary>
    internal sealed class EncodedFrame
    {
        public long Number { get; private set; }

        public Writer Content { get; } = new Writer();

        /// <summary>Leaves the reader at that input's data.</summary>
        public static int ReadSeat(Reader reader)
        {
            reader.ReadList();
            return reader.ReadInt();
        }

        /// <summary>The reader must be after the inputs. Gives the number of seats that follow.</summary>
        public static int OpenLeavers(Reader reader) => reader.IsAtEnd ? 0 : reader.ReadList();

        public void Set(long number, ArraySegment<byte> bytes)
        {
            Number = number;
            Content.Length = 0;
            Content.Raw(bytes.Array, bytes.Offset, bytes.Count);
        }

        /// <summary>Starts again, for the caller to add this many inputs with <see cref="Add"/>.</summary>
        public void Begin(long number, int inputs)
        {
            Number = number;
            Content.Length = 0;
            Content.List(2).Integer(number).List(inputs);
        }

        public void Add(int seat, Writer input) => Content.List(2).Integer(seat).Raw(input.Bytes, 0, input.Length);

        /// <summary>Puts the reader at the first input, and gives their number.</summary>
        public int OpenInputs(Reader reader)
        {
            reader.Open(Content.Bytes, 0, Content.Length).ReadList();
            reader.Skip();
            return reader.ReadList();
        }
    }
}
