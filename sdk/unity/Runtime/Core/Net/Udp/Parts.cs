using System;

namespace Parlor
{
    /// <summary>Joins the parts of the newest payload that was split.</summary>
    internal sealed class Parts
    {
        private const int MaxCount = 8;
        private const int SlotBytes = Datagrams.MaxPayloadBytes;

        private readonly byte[] _slots = new byte[MaxCount * SlotBytes];
        private readonly int[] _sizes = new int[MaxCount];
        private long _firstSequence;
        private int _count;
        private int _missing;

        /// <summary>
        /// The reader is at `INDEX`. Gives the payload, good until the next call, or nothing while parts are missing.
        /// </summary>
        public ArraySegment<byte> Add(long sequence, Reader reader)
        {
            int index = reader.ReadInt();
            int count = reader.ReadInt();
            ArraySegment<byte> part = reader.ReadBytesInPlace();
            if (index < 0 || index >= count || count > MaxCount) return default;
            if (sequence - index > _firstSequence)
            {
                _firstSequence = sequence - index;
                _count = _missing = count;
            }
            if (sequence - index != _firstSequence || count != _count) return default;

            // The replay window lets no part in twice.
            Buffer.BlockCopy(part.Array, part.Offset, _slots, index * SlotBytes, part.Count);
            _sizes[index] = part.Count;
            return --_missing == 0 ? Join() : default;
        }

        private ArraySegment<byte> Join()
        {
            int length = 0;
            for (int index = 0; index < _count; index++)
            {
                Buffer.BlockCopy(_slots, index * SlotBytes, _slots, length, _sizes[index]);
                length += _sizes[index];
            }
            return new ArraySegment<byte>(_slots, 0, length);
        }
    }
}
