namespace Parlor
{
    /// <summary>
    /// Hands on pushes from the link and from datagrams, so that the room gets each change at most once and in order.
    /// </summary>
    internal sealed class PushOrder
    {
        private static readonly string[] RoomTopics = { "tick", "frame", "patch", "view", "left" };

        private readonly ILinkOwner _owner;

        public PushOrder(ILinkOwner owner)
        {
            _owner = owner;
        }

        public long RoomPushes { get; private set; }

        /// <summary>
        /// The room's tick after those pushes, or null while no ticks run. Both change only once a push is
        /// handled, because its handlers can send a datagram.
        /// </summary>
        public long? Tick { get; private set; }

        public long FramesTaken { get; private set; }

        /// <summary>How many `relay` pushes have come, by either way.</summary>
        public long Signals { get; private set; }

        /// <summary>The reader is at an ordinary push's `SEQ`.</summary>
        public void TakePush(Reader message)
        {
            long seq = message.ReadLong();
            bool isRoomPush = false;
            foreach (string topic in RoomTopics) isRoomPush = isRoomPush || IsAt(message, topic);
            if (!isRoomPush && IsAt(message, "relay")) Signals++;
            _owner.Pushed(seq, message);
            if (!isRoomPush) return;
            RoomPushes++;
            Tick = _owner.Tick;
        }

        /// <summary>The reader is at `AFTER`.</summary>
        public void TakeUnreliablePush(Reader message)
        {
            if (message.ReadLong() != RoomPushes) return;
            if (IsAt(message, "relay"))
            {
                Signals++;
                _owner.Pushed(0, message);
            }
            else if (IsAtLaterTick(message))
            {
                _owner.Pushed(0, message);
                Tick = _owner.Tick;
            }
        }

        /// <summary>The reader is at `AFTER`.</summary>
        public void TakeRepeatedFrames(Reader message)
        {
            if (message.ReadLong() != RoomPushes) return;
            long first = message.ReadLong();
            int count = message.ReadList();
            for (int index = 0; index < count; index++)
            {
                int start = message.Position;
                if (first == FramesTaken + 1 - index)
                {
                    _owner.FrameArrived(message);
                    FramesTaken++;
                    Tick = _owner.Tick;
                }
                message.Position = start;
                message.Skip();
            }
        }

        private static bool IsAt(Reader message, string topic)
        {
            int start = message.Position;
            bool isAt = message.TryText(topic);
            message.Position = start;
            return isAt;
        }

        private bool IsAtLaterTick(Reader message)
        {
            int start = message.Position;
            if (!message.TryText("tick")) return false;
            message.ReadList();
            long tick = message.ReadLong();
            message.Position = start;
            return tick > Tick;
        }
    }
}
