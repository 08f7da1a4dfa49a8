using System;

namespace Parlor
{
    /// <summary>The notifies for the next datagram. What does not fit there goes on the link.</summary>
    internal sealed class Outbox
    {
        public const string UnreliableRoute = "room.send_unreliable";

        private readonly FrameStream _link;
        private readonly RepeatedNotifies _repeated = new RepeatedNotifies();
        private readonly Writer _data = new Writer();

        // Whole messages, which wait only while the channel backs off.
        private readonly Writer _unreliable = new Writer(Datagrams.MaxPayloadBytes);
        private int _unreliableMessages;

        public Outbox(FrameStream link)
        {
            _link = link;
        }

        public int Messages => _repeated.Messages + _unreliableMessages;

        // Any repeated message may have to go on the link, so it must not be more than the server takes there.
        private int Room => Math.Min(Channel.MessageBytes, _link.MaxOutgoing) - _repeated.Bytes;

        /// <summary>Whether a datagram can carry notifies of that route.</summary>
        public static bool Takes(string route) => RepeatedNotifies.IsRepeated(route) || route == UnreliableRoute;

        /// <summary>True if the notify waits for a datagram, and false if it went on the link.</summary>
        public bool Add<T>(string route, T data, Codec<T> codec, bool channelWorks)
        {
            _data.Length = 0;
            codec.Write(_data, data);
            int size = RepeatedNotifies.HeadBytes(route) + _data.Length;
            bool fits = channelWorks && size <= Room && !_repeated.IsFull;
            if (fits && size + _unreliable.Length > Room) DropUnreliable();
            if (route == UnreliableRoute) AddUnreliable(fits);
            else AddRepeated(route, fits);
            return fits;
        }

        /// <summary>False if the server claims an item that was never sent.</summary>
        public bool TryAcknowledge(long taken)
        {
            if (taken < 0 || taken > _repeated.Last) return false;
            _repeated.Acknowledge(taken);
            return true;
        }

        public void WriteMessages(Writer payload)
        {
            _repeated.WriteMessages(payload);
            payload.Raw(_unreliable.Bytes, 0, _unreliable.Length);
            DropUnreliable();
        }

        public void CopyRepeatedToLink() => _repeated.CopyToLink(_link);

        public void MoveRepeatedToLink() => _repeated.MoveToLink(_link);

        public void DropUnreliable() => _unreliableMessages = _unreliable.Length = 0;

        private void AddRepeated(string route, bool fits)
        {
            if (fits)
            {
                _repeated.Add(route, _data);
                return;
            }
            MoveRepeatedToLink();
            _repeated.SendOnLink(route, _data, _link);
        }

        private void AddUnreliable(bool fits)
        {
            Writer writer = fits ? _unreliable : _link.Begin();
            writer.List(3).Integer((int)ClientMessage.Notify).Text(UnreliableRoute).Raw(_data.Bytes, 0, _data.Length);
            if (fits) _unreliableMessages++;
            else _link.End();
        }
    }
}
