using System;
using System.Linq;

namespace Parlor
{
    internal interface ISessionOwner
    {
        Room Room { get; }

        void StatusChanged(Status status);

        /// <summary>Comes before anything that the server replays.</summary>
        void Welcomed(Welcome welcome);

        /// <summary>The room is current again, and the status is about to be online.</summary>
        void CaughtUp(Welcome welcome);

        /// <summary>The reader is at the topic. True if the push says where the client stands in `room`.</summary>
        bool Pushed(Reader reader, string room);

        /// <summary>The reader is at the data of a `frame` push.</summary>
        void FrameArrived(Reader reader);
    }

    /// <summary>A session on the server, carried over as many links as it takes.</summary>
    internal sealed class Session : ILinkOwner, IDisposable
    {
        // The server keeps a bounded number of messages for a resume, so a busy client acknowledges between heartbeats.
        private const int AcknowledgeEvery = 32;

        // A longer time between two polls means that the game stood still, as a hidden one does on a phone.
        private const double StallMs = 2000;

        private readonly Func<ITransport>[] _nodes;
        private readonly Rotation _rotation;
        private readonly ClientOptions _options;
        private readonly ISessionOwner _owner;
        private readonly Calls _calls = new Calls();
        private Link _link;
        private string _address;
        private string _token;
        private double _retryAt;
        private double _polledAt = double.PositiveInfinity;
        private bool _polling;

        // Set between a welcome into a room and that room's view. Replayed replies come before the view, and holding
        // their calls back keeps the promise that the view is current when a call ends.
        private Welcome _catchingUp;

        public Session(Func<ITransport>[] nodes, ClientOptions options, ISessionOwner owner)
        {
            _nodes = nodes;
            _options = options;
            _owner = owner;
            Clock = new ServerClock(options.Clock);
            _rotation = new Rotation(nodes.Length, Clock);
            Connect();
        }

        public Status Status { get; private set; } = new Status(LinkState.Connecting);

        public ServerClock Clock { get; }

        public long Seen { get; private set; }

        public bool HasSteps => _calls.HasSteps;

        /// <summary>Null unless the link has a UDP channel.</summary>
        public Channel Channel => _link?.Channel;

        long? ILinkOwner.Tick =>
            _owner.Room?.TickRate > 0 && _owner.Room.Phase == Phase.Playing ? _owner.Room.Tick : (long?)null;

        private bool IsOnline => Status.State == LinkState.Online;

        private bool IsClosed => Status.State == LinkState.Closed;

        public void Poll()
        {
            if (_polling) throw new InvalidOperationException("a handler cannot poll");
            _polling = true;
            try
            {
                double start = Clock.LocalMs;
                if (start - _polledAt > StallMs) CheckLink();
                _polledAt = start;
                if (_link == null && !IsClosed && start >= _retryAt) Connect();
                while (HandleNext() && Clock.LocalMs - start < _options.PollBudgetMs)
                {
                }
                if (_link?.Failure == null) _link?.KeepTime();
                if (_link?.Failure != null) Dropped(_link.Failure);
                _calls.Expire(Clock.LocalMs, Status.Cause);
                if (IsOnline) _calls.TakeStep();
                if (IsOnline) _calls.Send(_link, Clock.LocalMs);
                while (Clock.LocalMs - start < _options.PollBudgetMs && FinishNext())
                {
                }
            }
            finally
            {
                _polling = false;
            }
        }

        public void CheckLink()
        {
            _retryAt = Clock.LocalMs;
            _rotation.RestartPauses();
            _link?.Check();
        }

        public void Send(Call call)
        {
            if (IsClosed)
            {
                call.Settle(Status.Cause);
                call.Finish(quietly: true);
                return;
            }
            _calls.Add(call);
            if (IsOnline) _calls.Send(_link, Clock.LocalMs);
        }

        public bool Notify<T>(string route, T data, Codec<T> codec)
        {
            if (!IsOnline) return false;
            _calls.Send(_link, Clock.LocalMs);
            if (!_link.HasRoom || _calls.HasUnsent) return false;
            _link.Notify(route, data, codec);
            return true;
        }

        /// <summary>The address of each node, as far as the transports tell.</summary>
        public string[] Addresses()
        {
            if (_address == null) return Array.Empty<string>();
            if (_nodes.Length == 1) return new[] { _address };
            return _nodes.Select(AddressOf).Where(address => address != null).Distinct().ToArray();
        }

        public void Dispose() => Close(new ParlorException("closed", "the client was closed"));

        void ILinkOwner.Welcomed(Welcome welcome)
        {
            if (_token != null && !welcome.Resumed)
            {
                Seen = 0;
                _calls.FailAll(new ParlorException("session_lost", "the session ended before the call was answered"));
            }
            if (_token != welcome.Session) _options.Run(token => _options.Tokens?.Save(token), welcome.Session);
            _token = welcome.Session;
            _calls.NumberAbove(welcome.LastCall);
            _catchingUp = welcome;
            _owner.Welcomed(welcome);
            if (welcome.Room == null) GoOnline();
        }

        void ILinkOwner.Replied(long seq, long id, Reader reader)
        {
            if (IsNew(seq)) _calls.Answer(id, reader);
        }

        void ILinkOwner.Pushed(long seq, Reader reader)
        {
            if (IsNew(seq) && _owner.Pushed(reader, _catchingUp?.Room)) GoOnline();
        }

        void ILinkOwner.FrameArrived(Reader reader)
        {
            // A handler of an earlier frame in the same message may have closed the client.
            if (!IsClosed) _owner.FrameArrived(reader);
        }

        private static bool IsFinal(string code) =>
            code == "replaced" || code == "kicked" || code == "banned" || code == "unsupported_protocol" ||
            code == Link.Outdated || code == Link.BadFrame || code == Link.BadCertificate;

        private static string AddressOf(Func<ITransport> node)
        {
            using (ITransport transport = node()) return (transport as IAddressed)?.Address;
        }

        private bool HandleNext() => FinishNext() || (_link != null && _link.HandleNext());

        private bool FinishNext() => _catchingUp == null && _calls.FinishNext();

        private void Connect()
        {
            string token = _token;
            if (token == null && !TryLoadToken(out token)) return;
            ITransport transport = _nodes[_rotation.Index]();
            _address = (transport as IAddressed)?.Address;
            _link = new Link(transport, Hello(token, transport), _rotation.Patience, Clock, this);
        }

        // False while the store is not ready. One that fails has no token.
        private bool TryLoadToken(out string token)
        {
            token = null;
            try
            {
                if (_options.Tokens is IDelayedStore store && !store.IsReady) return false;
                token = _options.Tokens?.Load();
            }
            catch (Exception error)
            {
                _options.Report(error);
            }
            return true;
        }

        private Value Hello(string token, ITransport transport)
        {
            var hello = new Value { { "protocol", Link.ProtocolVersion } };
            if (token != null) hello.Add("resume", token);
            if (_token != null) hello.Add("seen", Seen);
            if (_options.Version != null) hello.Add("version", _options.Version);
            if (_options.CompactPatches) hello.Add("patches", "compact");
            if (_options.CompactPatches && _options.Udp && transport is IDatagramTransport) hello.Add("udp", true);
            return hello;
        }

        private bool IsNew(long seq)
        {
            if (seq == 0) return true;
            if (seq <= Seen) return false;
            Seen = seq;
            if (seq % AcknowledgeEvery == 0) _link.Ping();
            return true;
        }

        private void GoOnline()
        {
            Welcome welcome = _catchingUp;
            if (welcome == null) return;
            _catchingUp = null;
            _owner.CaughtUp(welcome);
            if (IsClosed) return;
            _rotation.WentOnline();
            _calls.Send(_link, Clock.LocalMs);
            SetStatus(new Status(LinkState.Online));
        }

        private void Dropped(ParlorException cause)
        {
            if (IsFinal(cause.Code))
            {
                Close(cause);
                // Once for the client, and not for each call that fails with it.
                _options.Report(
                    new ParlorException(cause.Code, $"the client closed with {cause.Code}: {cause.Message}"));
                return;
            }
            // The bye does not say which frame it was, and sending that one again would cost every later link too.
            if (cause.Code == "too_large" || cause.Code == "malformed") _calls.FailSent(cause);
            bool failedCheck = _link.IsInDoubt;
            EndLink();
            double pauseMs = _rotation.Advance(cause.Code);
            _retryAt = Clock.LocalMs + (failedCheck ? 0 : pauseMs);
            SetStatus(new Status(LinkState.Reconnecting, cause));
        }

        private void Close(ParlorException cause)
        {
            if (IsClosed) return;
            EndLink();
            _calls.FailAll(cause);
            SetStatus(new Status(LinkState.Closed, cause));
            while (_calls.FinishNext(quietly: true))
            {
            }
        }

        private void EndLink()
        {
            _link?.Dispose();
            _link = null;
            _catchingUp = null;
            _calls.LinkEnded();
        }

        private void SetStatus(Status status)
        {
            Status = status;
            _owner.StatusChanged(status);
        }
    }
}
