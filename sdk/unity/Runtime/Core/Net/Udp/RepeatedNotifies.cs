using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>The controls and inputs that the server has not acknowledged.</summary>
    internal sealed class RepeatedNotifies
    {
        // The most that a message has besides its route and its items.
        private const int MessageBytes = 16;

        // The server takes no more in one message.
        private const int MaxItems = 128;

        private readonly List<Item> _items = new List<Item>(MaxItems);
        private readonly Writer _data = new Writer(Datagrams.MaxPayloadBytes);

        // The items up to this number are on the link too.
        private long _lastOnLink;

        /// <summary>The number of the last item.</summary>
        public long Last { get; private set; }

        public bool IsFull => _items.Count == MaxItems;

        /// <summary>How many messages they make: one for each run of items with the same route.</summary>
        public int Messages
        {
            get
            {
                int messages = 0;
                for (int index = 0; index < _items.Count; index = EndOfRun(index)) messages++;
                return messages;
            }
        }

        /// <summary>The most that those messages take.</summary>
        public int Bytes
        {
            get
            {
                int bytes = _data.Length;
                for (int index = 0; index < _items.Count; index = EndOfRun(index))
                {
                    bytes += HeadBytes(_items[index].Route);
                }
                return bytes;
            }
        }

        public static bool IsRepeated(string route) =>
            route == "room.control" || route == "room.input" || route == "room.input_at";

        /// <summary>The most that a message of this route has besides its data.</summary>
        public static int HeadBytes(string route) => MessageBytes + route.Length;

        public void Add(string route, Writer data)
        {
            _items.Add(new Item { Route = route, Size = data.Length });
            _data.Raw(data.Bytes, 0, data.Length);
            Last++;
        }

        /// <summary>Sends an item that is never repeated. The earlier ones must be on the link already.</summary>
        public void SendOnLink(string route, Writer data, FrameStream link)
        {
            Begin(link.Begin(), route, Last + 1, 1).Raw(data.Bytes, 0, data.Length);
            link.End();
            Last++;
        }

        /// <summary>Forgets the items up to that number.</summary>
        public void Acknowledge(long taken)
        {
            long count = taken - NumberOf(0) + 1;
            if (count <= 0) return;
            int size = SizeOf(0, (int)count);
            _items.RemoveRange(0, (int)count);
            _data.Length -= size;
            Buffer.BlockCopy(_data.Bytes, size, _data.Bytes, 0, _data.Length);
        }

        public void WriteMessages(Writer payload)
        {
            for (int index = 0; index < _items.Count; index = EndOfRun(index)) WriteRun(payload, index);
        }

        /// <summary>They are still repeated, since the link may be slower than the next datagram.</summary>
        public void CopyToLink(FrameStream link)
        {
            int first = (int)Math.Max(_lastOnLink + 1 - NumberOf(0), 0);
            for (int index = first; index < _items.Count; index = EndOfRun(index))
            {
                WriteRun(link.Begin(), index);
                link.End();
            }
            _lastOnLink = Last;
        }

        public void MoveToLink(FrameStream link)
        {
            CopyToLink(link);
            Acknowledge(Last);
        }

        private static Writer Begin(Writer writer, string route, long first, int count) =>
            writer.List(4).Integer((int)ClientMessage.RepeatedNotifies).Text(route).Integer(first).List(count);

        private void WriteRun(Writer writer, int start)
        {
            int end = EndOfRun(start);
            Begin(writer, _items[start].Route, NumberOf(start), end - start)
                .Raw(_data.Bytes, SizeOf(0, start), SizeOf(start, end));
        }

        private long NumberOf(int index) => Last - _items.Count + 1 + index;

        private int EndOfRun(int start)
        {
            int end = start + 1;
            while (end < _items.Count && _items[end].Route == _items[start].Route) end++;
            return end;
        }

        private int SizeOf(int start, int end)
        {
            int size = 0;
            for (int index = start; index < end; index++) size += _items[index].Size;
            return size;
        }

        private struct Item
        {
            public string Route;
            public int Size;
        }
    }
}
