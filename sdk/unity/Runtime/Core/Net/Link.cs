using System;

namespace Parlor
{
    internal interface ILinkOwner
    {
        /// <summary>The last SEQ handled, which pings acknowledge.</summary>
        long Seen { get; }

        /// <summary>The room's tick or frame; null outside a running match that has them.</summary>
        long? Tick { get; }

        void Welcomed(Welcome welcome);

        /// <summary>The reader is at the reply's error.</summary>
        void Replied(long seq, long id, Reader reader);

        /// <summary>The reader is at the push's topic.</summary>
        void Pushed(long seq, Reader reader);

        /// <summary>The reader is at the data of a `frame` push.</summary>
        void FrameArrived(Reader reader);
    }

    internal sealed class Welcome : Record
    {
        public static readonly Codec<Welcome> Codec = Codecs.Class(() => new Welcome());

        public string Session;
        public bool Resumed;
        public long LastCall;
        public Identity Identity;
        public string Room;
        public int HeartbeatMs;
        public int TimeoutMs;
        public int MaxFrame;
        public int MaxRequest;
        public bool Udp;

        public override void Visit(ref Fields fields)
        {
            fields.Add("session", ref Session, Codecs.Text);
            fields.Add("resumed", ref Resumed, Codecs.Bool);
            fields.Add("last_call", ref LastCall, Codecs.Long);
            fields.Add("identity", ref Identity, Identity.OptionalCodec);
            fields.Add("room", ref Room, Codecs.OptionalText);
            fields.Add("heartbeat_ms", ref HeartbeatMs, Codecs.Int);
            fields.Add("timeout_ms", ref TimeoutMs, Codecs.Int);
            fields.Add("max_frame", ref MaxFrame, Codecs.Int);
            fields.Add("max_request", ref MaxRequest, Codecs.Int);
            fields.Add("udp", ref Udp, Codecs.Bool);
        }
    }

    /// <summary>One connection, from hello to drop: the kinds of message, heartbeats and the deadline.</summary>
    internal sealed class Link : IDisposable
    {
        public const int ProtocolVersion = 1;
        public const string BadFrame = "bad_frame";
        public const string BadCertificate = "bad_certificate";
        public const string Outdated = "outdated";
        public const string Timeout = "timeout";

        private const int MaxFrameBytes = 4 << 20;

        // More often than the server asks for, so that the round trip and the clock stay fresh.
        private const int LongestHeartbeatMs = 2000;

        // The silence that fails a check. A phone's radio can take a second to wake.
        private const int CheckMs = 2000;

        // A ping that acknowledges nothing, with a stamp that marks its pong as no measurement.
        private static readonly byte[] IdlePing = { 4, 0, 0, 0, 0x93, (byte)ClientMessage.Ping, 0, 0xff };

        private readonly ITransport _transport;
        private readonly FrameStream _frames;
        private readonly ServerClock _clock;
        private readonly ILinkOwner _owner;
        private readonly Patience _patience;
        private readonly PushOrder _order;
        private Welcome _welcome;

        // Null unless the link can have a UDP channel.
        private ChannelKeeper _udp;
        private bool _opened;
        private long _bytesHeard;
        private double _heardAt;
        private double _pingAt = double.PositiveInfinity;
        private double _pongDueAt = double.PositiveInfinity;

        // When a check began that no pong has yet passed.
        private double? _checkedAt;

        public Link(ITransport transport, Value hello, Patience patience, ServerClock clock, ILinkOwner owner)
        {
            _patience = patience;
            _transport = transport;
            _frames = new FrameStream(transport);
            _clock = clock;
            _owner = owner;
            _order = new PushOrder(owner);
            _heardAt = clock.LocalMs;
            Codecs.Any.Write(Begin(ClientMessage.Hello, 1), hello);
            _frames.End();
            _opened = _frames.IsFlushed;
        }

        /// <summary>Why the link ended; until then, null.</summary>
        public ParlorException Failure { get; private set; }

        public bool HasRoom => _frames.HasRoom;

        public bool IsInDoubt => _checkedAt != null;

        /// <summary>Null until one is open.</summary>
        public Channel Channel => _udp?.Channel;

        /// <summary>
        /// Gives the link little time to show that it lives. Only a new pong shows that, because anything else may have
        /// arrived long ago.
        /// </summary>
        public void Check()
        {
            if (_welcome == null) return;
            _checkedAt = _clock.LocalMs;
            _pingAt = _clock.LocalMs;
        }

        /// <summary>Handles one message. False if there was none, or if it ended the link.</summary>
        public bool HandleNext()
        {
            try
            {
                Reader message = _frames.Next();
                if (message == null)
                {
                    Failure = _transport.Failure;
                    return Failure == null && HandleNextOfChannel();
                }
                Heard();
                Handle(message);
            }
            catch (ParlorException error)
            {
                Failure = new ParlorException(BadFrame, "a frame from the server cannot be read: " + error.Message);
            }
            return Failure == null;
        }

        /// <summary>Comes after reading, so that a client that stood still does not take that for silence.</summary>
        public void KeepTime()
        {
            _frames.Flush();
            // A transport takes the hello once it has connected.
            bool opens = !_opened && _frames.IsFlushed;
            if (opens || _frames.BytesReceived != _bytesHeard) Heard();
            _opened |= opens;

            double now = _clock.LocalMs;
            double timeoutMs = _welcome?.TimeoutMs ?? (_opened ? _patience.WelcomeMs : _patience.OpenMs);
            bool failsCheck = now - _checkedAt >= CheckMs && now - _heardAt >= CheckMs;
            if (now - _heardAt >= timeoutMs || now >= _pongDueAt || failsCheck)
            {
                Failure = new ParlorException(Timeout, $"the server was silent for {(long)(now - _heardAt)} ms");
            }
            if (now >= _pingAt) Ping();
            _udp?.KeepTime();
        }

        public void Ping()
        {
            double now = _clock.LocalMs;
            _pingAt = now + Math.Min(_welcome.HeartbeatMs, LongestHeartbeatMs);
            _pongDueAt = Math.Min(_pongDueAt, now + _patience.PongMs);
            if (!HasRoom) return;
            Begin(ClientMessage.Ping, 2).Integer(_owner.Seen).Real(now);
            _frames.End();
        }

        public void Call(long id, string route, Writer args)
        {
            _udp?.CopyRepeatedToLink();
            Begin(ClientMessage.Call, 3).Integer(id).Text(route).Raw(args.Bytes, 0, args.Length);
            _frames.End();
        }

        public void Notify<T>(string route, T data, Codec<T> codec)
        {
            if (_udp?.TryNotify(route, data, codec) == true) return;
            _udp?.CopyRepeatedToLink();
            codec.Write(Begin(ClientMessage.Notify, 2).Text(route), data);
            _frames.End();
        }

        public void Dispose()
        {
            _udp?.Dispose();
            _transport.Dispose();
        }

        private Writer Begin(ClientMessage kind, int items) => _frames.Begin().List(1 + items).Integer((int)kind);

        private void Heard()
        {
            _heardAt = _clock.LocalMs;
            _bytesHeard = _frames.BytesReceived;
            _pongDueAt = double.PositiveInfinity;
        }

        private void Handle(Reader message)
        {
            message.ReadList();
            var kind = (ServerMessage)message.ReadInt();
            if (kind != ServerMessage.Bye && (kind == ServerMessage.Welcome) != (_welcome == null))
            {
                throw ParlorException.BadValue("a welcome must come first, and only once");
            }
            switch (kind)
            {
                case ServerMessage.Welcome: Welcomed(Welcome.Codec.Read(message)); break;
                case ServerMessage.Reply: _owner.Replied(message.ReadLong(), message.ReadLong(), message); break;
                case ServerMessage.Push: _order.TakePush(message); break;
                case ServerMessage.Pong: Ponged(message.ReadDouble(), message.ReadDouble()); break;
                case ServerMessage.Bye: Failure = new ParlorException(message.ReadText(), message.ReadText()); break;
                case ServerMessage.Grant: _udp?.Granted(ChannelGrant.Read(message)); break;
                default: HandleOfEitherTransport(kind, message); break;
            }
        }

        // A datagram is no sign of life, because the link can be dead while they still come.
        private bool HandleNextOfChannel()
        {
            Reader message = Channel?.Next();
            if (message == null) return false;
            message.ReadList();
            HandleOfEitherTransport((ServerMessage)message.ReadInt(), message);
            return true;
        }

        private void HandleOfEitherTransport(ServerMessage kind, Reader message)
        {
            if (kind == ServerMessage.UnreliablePush) _order.TakeUnreliablePush(message);
            else if (kind == ServerMessage.RepeatedFrames) _order.TakeRepeatedFrames(message);
        }

        // A connection that has lost its address falls silent, and would take long to time out.
        private void AddressChanged()
        {
            if (!IsInDoubt) Check();
        }

        private void Ponged(double sentAt, double serverMs)
        {
            if (sentAt >= _checkedAt) _checkedAt = null;
            _clock.Measure(sentAt, serverMs);
        }

        private void Welcomed(Welcome welcome)
        {
            if (welcome.Session == null || Math.Min(welcome.HeartbeatMs, welcome.TimeoutMs) <= 0 ||
                Math.Min(welcome.MaxFrame, welcome.MaxRequest) < 64)
            {
                throw ParlorException.BadValue("the welcome lacks its session or its limits");
            }
            _welcome = welcome;
            _frames.MaxIncoming = Math.Min(welcome.MaxFrame, MaxFrameBytes);
            _frames.MaxOutgoing = welcome.MaxRequest;
            if (welcome.Udp && _transport is IDatagramTransport datagrams)
            {
                _udp = new ChannelKeeper(datagrams, _frames, _order, _clock, AddressChanged);
            }
            _transport.KeepAlive(IdlePing, welcome.HeartbeatMs);
            _clock.Restart();
            _pingAt = _clock.LocalMs;
            _owner.Welcomed(welcome);
        }
    }
}
