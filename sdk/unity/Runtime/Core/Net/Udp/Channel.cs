using System;

namespace Parlor
{
    /// <summary>
    /// The UDP channel beside a link, as docs/udp.md describes it: what datagrams carry, and whether they get through.
    /// </summary>
    internal sealed class Channel : IDisposable
    {
        /// <summary>What a datagram has room for, besides its counts and its acknowledgement.</summary>
        public const int MessageBytes = Datagrams.MaxPayloadBytes - 56;

        // A flood of bad datagrams must not hold up the game's frame.
        private const int MaxDatagramsPerRead = 64;

        private readonly IDatagramSocket _socket;
        private readonly Datagrams _datagrams;
        private readonly Outbox _outbox;
        private readonly PushOrder _order;
        private readonly ServerClock _clock;
        private readonly Action _addressChanged;
        private readonly ChannelTiming _timing;
        private readonly Parts _parts = new Parts();
        private readonly LossMeter _incoming = new LossMeter();
        private readonly LossMeter _outgoing = new LossMeter();
        private readonly Writer _output = new Writer(Datagrams.MaxPayloadBytes);
        private readonly Reader _payload = new Reader();
        private readonly Reader _message = new Reader();
        private int _unreadMessages;

        // The highest `NEWEST` that the server has sent.
        private long _serverNewest;

        public Channel(
            IDatagramSocket socket,
            ChannelGrant grant,
            Outbox outbox,
            PushOrder order,
            ServerClock clock,
            Action addressChanged)
        {
            _socket = socket;
            _datagrams = new Datagrams(socket, grant.Id, grant.ClientKey, grant.ServerKey);
            _outbox = outbox;
            _order = order;
            _clock = clock;
            _addressChanged = addressChanged;
            _timing = new ChannelTiming(clock.LocalMs);
        }

        private enum Payload { Messages, Challenge, Part }

        public bool Works => _timing.Works(_clock.LocalMs);

        public double IncomingLoss => _incoming.Loss;

        public double OutgoingLoss => _outgoing.Loss;

        /// <summary>Gives the next message, good until the next call, or null if none is waiting.</summary>
        public Reader Next()
        {
            for (int tries = 0; _unreadMessages == 0; tries++)
            {
                if (tries == MaxDatagramsPerRead) return null;
                if (!_datagrams.TryReceive(out ArraySegment<byte> payload, out long sequence)) return null;
                if (payload.Count > 0) Take(payload, sequence);
            }
            _unreadMessages--;
            ArraySegment<byte> message = _payload.ReadValueInPlace();
            return _message.Open(message.Array, message.Offset, message.Count);
        }

        /// <summary>The outbox has a new message.</summary>
        public void SendSoon()
        {
            if (_timing.TakeTurn()) Send();
        }

        public void KeepTime(bool isNeeded)
        {
            double now = _clock.LocalMs;
            if (!isNeeded)
            {
                _timing.RestartSilence(now);
                return;
            }
            if (_timing.TakeRenewal(now)) _socket.Renew();
            if (_timing.IsDue(now)) Send();
        }

        public void Dispose() => _socket.Dispose();

        private void Send()
        {
            _output.Length = 0;
            _output.List(4 + (_order.Tick == null ? 0 : 1) + _outbox.Messages).Integer((int)Payload.Messages);
            _output.Integer(_datagrams.Accepted.Newest).Integer(_datagrams.Accepted.Count).Integer(_order.FramesTaken);
            if (_order.Tick != null)
            {
                _output.List(3).Integer((int)ClientMessage.Acknowledgement);
                _output.Integer(_order.RoomPushes).Integer(_order.Tick.Value);
            }
            _outbox.WriteMessages(_output);
            _datagrams.Send(_output.Bytes, 0, _output.Length);
            _timing.Sent(_clock.LocalMs);
        }

        private void Take(ArraySegment<byte> payload, long sequence)
        {
            _incoming.Update(_datagrams.Accepted.Newest, _datagrams.Accepted.Count);
            try
            {
                switch (Open(payload, out int items))
                {
                    case Payload.Messages: TakeMessages(items); break;
                    case Payload.Challenge: Answer(payload); break;
                    case Payload.Part: TakePart(sequence); break;
                }
            }
            catch (ParlorException)
            {
                // A payload that cannot be read has changed nothing, so it is as good as lost.
            }
        }

        /// <summary>Checks that all of the payload is MessagePack, and reads up to its kind.</summary>
        private Payload Open(ArraySegment<byte> payload, out int items)
        {
            _payload.Open(payload.Array, payload.Offset, payload.Count).Skip();
            if (!_payload.IsAtEnd) throw ParlorException.BadValue("a payload has bytes after its end");
            _payload.Position = payload.Offset;
            items = _payload.ReadList();
            return (Payload)_payload.ReadInt();
        }

        private void Answer(ArraySegment<byte> challenge)
        {
            _datagrams.Send(challenge.Array, challenge.Offset, challenge.Count);
            if (_serverNewest > 0) _addressChanged();
        }

        private void TakePart(long sequence)
        {
            ArraySegment<byte> whole = _parts.Add(sequence, _payload);
            if (whole.Count > 0 && Open(whole, out int items) == Payload.Messages) TakeMessages(items);
        }

        private void TakeMessages(int items)
        {
            long newest = _payload.ReadLong();
            long received = _payload.ReadLong();
            long taken = _payload.ReadLong();
            if (received < 0 || received > newest || newest > _datagrams.Sent || !_outbox.TryAcknowledge(taken)) return;
            _unreadMessages = items - 4;
            if (newest <= _serverNewest) return;

            _serverNewest = newest;
            if (_timing.Heard(_clock.LocalMs))
            {
                _incoming.Restart(_datagrams.Accepted.Newest, _datagrams.Accepted.Count);
                _outgoing.Restart(newest, received);
            }
            if (_outgoing.Update(newest, received)) _timing.AdaptTo(_outgoing.Loss);
        }
    }
}
