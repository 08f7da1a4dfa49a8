using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>Frames in order and without a gap. It uses their buffers again.</summary>
    internal sealed class FrameQueue
    {
        private const int MaxSpare = 64;

        private readonly Queue<EncodedFrame> _frames = new Queue<EncodedFrame>(MaxSpare);
        private readonly Stack<EncodedFrame> _spare = new Stack<EncodedFrame>(MaxSpare);
        private readonly Reader _reader = new Reader();

        // With all its buffers from the start, a longer burst than any before allocates nothing.
        public FrameQueue()
        {
            while (_spare.Count < MaxSpare) _spare.Push(new EncodedFrame());
        }

        public int Count => _frames.Count;

        /// <summary>The number of the last frame that was added, or 0.</summary>
        public long Last { get; private set; }

        public bool Holds(long number) => number <= Last && number > Last - Count;

        /// <summary>A frame that does not follow the last one replaces all the others.</summary>
        public void Add(ArraySegment<byte> bytes)
        {
            _reader.Open(bytes.Array, bytes.Offset, bytes.Count).ReadList();
            long number = _reader.ReadLong();
            if (number != Last + 1) DropBefore(long.MaxValue);
            EncodedFrame frame = _spare.Count > 0 ? _spare.Pop() : new EncodedFrame();
            frame.Set(number, bytes);
            _frames.Enqueue(frame);
            Last = number;
        }

        /// <summary>Drops the frames before this one. Null if it is not here.</summary>
        public EncodedFrame Find(long number)
        {
            DropBefore(number);
            return Holds(number) ? _frames.Peek() : null;
        }

        public void DropBefore(long number)
        {
            while (_frames.Count > 0 && _frames.Peek().Number < number)
            {
                EncodedFrame dropped = _frames.Dequeue();
                if (_spare.Count < MaxSpare) _spare.Push(dropped);
            }
        }
    }
}
