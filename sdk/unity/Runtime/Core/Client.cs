using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor
{
    /// <summary>
    /// A connection to a Parlor server. It connects at once, and resumes by itself until it is disposed. Use it from
    /// one thread: everything that it tells you happens inside <see cref="Poll"/>.
    /// </summary>
    public sealed partial class Client : IDisposable, ISessionOwner
    {
        private readonly ClientOptions _options;
        private readonly Session _session;
        private readonly Dictionary<string, IEntitySet> _entitiesByGame = new Dictionary<string, IEntitySet>();
        private readonly SeenResults _seenResults = new SeenResults();
        private readonly JitterMeter _jitter = new JitterMeter();

        // What the local clock showed at room time 0, had the room never paused.
        private double _roomEpoch;

        // The room time, while that stands still.
        private double? _pausedAt;

        // It never starts again, so a control that was in flight during a resume is not taken for a later one.
        private long _lastControl;

        /// <summary>`connect` opens each link, as in `() => new TcpTransport("127.0.0.1")`.</summary>
        public Client(Func<ITransport> connect, ClientOptions options = null) : this(new[] { connect }, options)
        {
        }

        /// <summary>For a cluster: each of `nodes` opens a link to one node.</summary>
        public Client(IEnumerable<Func<ITransport>> nodes, ClientOptions options = null)
        {
            Func<ITransport>[] all = nodes.ToArray();
            if (all.Length == 0) throw new ArgumentException("the list of addresses is empty", nameof(nodes));
            _options = options ?? new ClientOptions();
            GuestSignIn = new GuestSignIn(this, new GuestSlot(_options, () => _session.Addresses()), _options);
            StatusChanged = new Topic<Status>(_options);
            NewSession = new Topic<Client>(_options);
            IdentityChanged = new Topic<Identity>(_options);
            RoomChanged = new Topic<Room>(_options);
            RoomReplaced = new Topic<Room>(_options);
            Ticked = new Topic<Tick>(_options);
            FrameArrived = new Topic<ArraySegment<byte>>(_options);
            Left = new Topic<Departure>(_options);
            Results = new Topic<EndedMatch>(_options);
            Unqueued = new Topic<Departure>(_options);
            WalletChanged = new Topic<LedgerEntry>(_options);
            Chat = new Topic<ChatLine>(_options);
            Events = new Topic<GameEvent>(_options);
            Messages = new Topic<GameEvent>(_options);
            Signals = new Topic<Signal>(_options);
            Refused = new Topic<ParlorException>(_options);
            _session = new Session(all, _options, this);
        }

        public Status Status => _session.Status;

        public ServerClock Clock => _session.Clock;

        /// <summary>The transport that ticks and controls take now, with its loss and jitter.</summary>
        public LinkQuality Quality => new LinkQuality(_session.Channel, _jitter.JitterMs);

        /// <summary>Who the session is signed in as, or null.</summary>
        public Identity Identity { get; private set; }

        /// <summary>The room that the client is in, or null.</summary>
        public Room Room { get; private set; }

        /// <summary>The link came up, dropped, failed to come back, or closed for good.</summary>
        public Topic<Status> StatusChanged { get; }

        /// <summary>
        /// The server has no session for this client, because it is new or was away too long. Sign in. A client that
        /// was a guest does so by itself, before any call that you make.
        /// </summary>
        public Topic<Client> NewSession { get; }

        public Topic<Identity> IdentityChanged { get; }

        /// <summary>The room changed, other than by a tick. Null when the client is out of it.</summary>
        public Topic<Room> RoomChanged { get; }

        /// <summary>A tick changed the room.</summary>
        public Topic<Tick> Ticked { get; }

        /// <summary>A client that was offline at the time may learn only that the room is null.</summary>
        public Topic<Departure> Left { get; }

        /// <summary>A match ended, and the room never showed this client its result. It can come in no room.</summary>
        public Topic<EndedMatch> Results { get; }

        /// <summary>A place in the queue ended without a match. A restart of the server ends it without this.</summary>
        public Topic<Departure> Unqueued { get; }

        /// <summary>A balance changed. Changes may come out of order: the greater `Entry` is the later one.</summary>
        public Topic<LedgerEntry> WalletChanged { get; }

        public Topic<ChatLine> Chat { get; }

        public Topic<GameEvent> Events { get; }

        /// <summary>What routes of the server's author push.</summary>
        public Topic<GameEvent> Messages { get; }

        public Topic<Signal> Signals { get; }

        /// <summary>The server refused a notify. With no subscriber, that goes to the options' `OnError`.</summary>
        public Topic<ParlorException> Refused { get; }

        /// <summary>
        /// The whole room came, which voids what was built on earlier ticks. <see cref="RoomChanged"/> follows.
        /// </summary>
        internal Topic<Room> RoomReplaced { get; }

        /// <summary>The data of a `frame` push, which is good only until the handler returns.</summary>
        internal Topic<ArraySegment<byte>> FrameArrived { get; }

        internal ClientOptions Options => _options;

        internal GuestSignIn GuestSignIn { get; }

        /// <summary>A call that consists of others, such as a guest's sign-in, has not ended.</summary>
        internal bool HasSteps => _session.HasSteps;

        /// <summary>
        /// Reads, writes and runs handlers, within the budget. Call it every frame; in Unity it is done for you.
        /// </summary>
        public void Poll()
        {
            LocalServer?.Poll();
            _session.Poll();
            GuestSignIn.Poll();
        }

        /// <summary>
        /// Dials at once if the link is down, and replaces it if it does not answer within 2 s. Call it when the game
        /// comes back from the background. In Unity it is done for you, and anywhere after 2 s without a poll.
        /// </summary>
        public void CheckLink() => _session.CheckLink();

        /// <summary>Calls any route, waiting for the link if need be. It takes effect at most once.</summary>
        public Call<Value> Call(string route, Value args = null) => Call(route, args, Codecs.Any);

        public Call<T> Call<T>(string route, Value args, Codec<T> result) => Call(new Request<T>(route, args, result));

        /// <summary>
        /// Gives the game a command. It is refused as `stale` if a new match, a clock or a bot came first.
        /// </summary>
        public Call<Value> Act(Value command)
        {
            var args = new Value();
            if (Room?.At != null) args.Add("at", Room.At);
            foreach (var field in command) args.Add(field.Key, field.Value);
            return Call(Requests.RoomAct(args));
        }

        /// <summary>
        /// Sends data that needs no reply. False, having dropped it, unless the link is up and keeping up.
        /// </summary>
        public bool Notify<T>(string route, T data, Codec<T> codec) => _session.Notify(route, data, codec);

        /// <summary>
        /// Sends one step's stick and buttons, with the tick at which the screen shows the others. Gives the number
        /// that a tick will acknowledge, or null if it was dropped for want of a link.
        /// </summary>
        public long? Control<TView, TControl>(TickGame<TView, TControl> game, TControl control, double seen)
        {
            var sent = new SentControl<TControl>(++_lastControl, (long)Math.Ceiling(seen), control, game.Control);
            return Notify("room.control", sent, SentControl<TControl>.Codec) ? _lastControl : (long?)null;
        }

        public Subscription On<T>(EventKind<T> kind, Action<T> handler) =>
            Events.Subscribe(announced =>
            {
                if (announced.Name == kind.Name) handler(kind.Codec.FromValue(announced.Data));
            });

        /// <summary>What the client sees of a world, now or whenever it is in one. Always the same object.</summary>
        public Entities<TEntity> Entities<TView, TControl, TEntity, TCharacter, TCreation>(
            World<TView, TControl, TEntity, TCharacter, TCreation> world)
        {
            IEntitySet known = EntitiesOf(world.Name);
            if (known is Entities<TEntity> typed) return typed;
            var converted = ((Entities<Value>)known).Convert(world.Entity);
            _entitiesByGame[world.Name] = converted;
            return converted;
        }

        /// <summary>How long until a seat's turn runs out, or null if its clock is not running.</summary>
        public double? TimeLeftMs(int seat)
        {
            if (Room == null || seat < 0 || seat >= Room.Clocks.Count || Room.Clocks[seat] == null) return null;
            double left = Room.Clocks[seat].Value - (_pausedAt ?? Clock.LocalMs - _roomEpoch);
            // The room's time took a moment to arrive, so a turn that has just begun can seem longer than a turn is.
            return Math.Max(0, Math.Min(left, Room.TurnMs));
        }

        /// <summary>
        /// Disconnects for good. The seat is held as after any drop: leave the room first to give it up.
        /// </summary>
        public void Dispose() => _session.Dispose();

        void ISessionOwner.StatusChanged(Status status)
        {
            if (status.State == LinkState.Closed) GuestSignIn.Dispose();
            StatusChanged.Publish(status);
        }

        void ISessionOwner.Welcomed(Welcome welcome)
        {
            if (!welcome.Resumed) GuestSignIn.SessionBegan();
            SetIdentity(welcome.Identity);
        }

        void ISessionOwner.CaughtUp(Welcome welcome)
        {
            if (welcome.Room == null) ExitRoom();
            if (!welcome.Resumed) NewSession.Publish(this);
        }

        bool ISessionOwner.Pushed(Reader reader, string room)
        {
            if (reader.TryText("view"))
            {
                ClearEntities();
                Room = Room.ReadWhole(reader, Room);
                _jitter.Restart();
                RoomReplaced.Publish(Room);
                PublishRoom();
                return true;
            }
            if (reader.TryText("left"))
            {
                Departure departure = Departure.Codec.Read(reader);
                ExitRoom();
                Left.Publish(departure);
                return departure.Room == room;
            }
            if (reader.TryText("tick")) ApplyTick(reader);
            else if (reader.TryText("frame")) ApplyFrame(reader);
            else if (reader.TryText("patch")) ApplyPatch(reader);
            else if (reader.TryText("time")) RunFrom(reader.ReadDouble());
            else if (reader.TryText("paused")) _pausedAt = reader.ReadDouble();
            else if (reader.TryText("relay")) Signals.Publish(Signal.Codec.Read(reader));
            else if (reader.TryText("event")) Events.Publish(GameEvent.Codec.Read(reader));
            else if (reader.TryText("message")) Messages.Publish(GameEvent.Codec.Read(reader));
            else if (reader.TryText("chat")) Chat.Publish(ChatLine.Codec.Read(reader));
            else if (reader.TryText("result")) PublishResult(EndedMatch.Codec.Read(reader));
            else if (reader.TryText("unqueued")) Unqueued.Publish(Departure.Codec.Read(reader));
            else if (reader.TryText("wallet")) WalletChanged.Publish(Wire.LedgerEntry.Read(reader));
            else if (reader.TryText("error")) Refuse(WireRefusal.Codec.Read(reader).ToException());
            return false;
        }

        void ISessionOwner.FrameArrived(Reader reader) => ApplyFrame(reader);

        internal Call<T> Call<T>(Request<T> request, Action<T> accepted = null)
        {
            var call = new Call<T>(request.Route, request.Args, request.Result, accepted, _options);
            _session.Send(call);
            return call;
        }

        /// <summary>Makes a call that consists of others. It gives the steps the means to set its result.</summary>
        internal Call<T> CallInSteps<T>(string route, Func<Action<T>, IEnumerable<Call>> steps)
        {
            var call = new Call<T>(route, null, null, null, _options);
            call.Steps = steps(call.SetResult).GetEnumerator();
            _session.Send(call);
            return call;
        }

        /// <summary>One step of such a call, which alone has the deadline and reports the failure.</summary>
        internal Call<T> Step<T>(Request<T> request, Action<T> accepted = null) =>
            new Call<T>(request.Route, request.Args, request.Result, accepted, _options)
                .Timeout(double.PositiveInfinity)
                .Then(null, _ => { });

        internal void SetIdentity(Identity identity)
        {
            if (identity?.Id == Identity?.Id && identity?.Name == Identity?.Name && identity?.Guest == Identity?.Guest)
            {
                return;
            }
            Identity = identity;
            if (identity != null) GuestSignIn.SignedIn(identity);
            IdentityChanged.Publish(identity);
        }

        private void ApplyTick(Reader reader)
        {
            if (Room == null) return;
            int parts = reader.ReadList();
            Tick tick = Room.ReadTick(reader, seated: parts >= 4);
            if (parts >= 5) Room.ReadEntities(reader, EntitiesOf(Room.Game));
            _jitter.Arrived(Clock.LocalMs, Room.Tick, Room.TickRate);
            Ticked.Publish(tick);
        }

        private void ApplyFrame(Reader reader)
        {
            if (Room == null) return;
            int start = reader.Position;
            reader.ReadList();
            Room.Tick = reader.ReadLong();
            reader.Position = start;
            _jitter.Arrived(Clock.LocalMs, Room.Tick, Room.TickRate);
            FrameArrived.Publish(reader.ReadValueInPlace());
        }

        private void ApplyPatch(Reader reader)
        {
            if (Room == null) return;
            Room.Patch(reader);
            if (Room.Phase != Phase.Playing) _jitter.Restart();
            PublishRoom();
        }

        private void RunFrom(double roomTime)
        {
            _roomEpoch = Clock.LocalMs - roomTime;
            _pausedAt = null;
        }

        private void PublishRoom()
        {
            if (Room.Result != null) _seenResults.Add(Room.MatchId);
            RoomChanged.Publish(Room);
        }

        private void PublishResult(EndedMatch ended)
        {
            if (_seenResults.Add(ended.MatchId)) Results.Publish(ended);
        }

        private void ExitRoom()
        {
            _pausedAt = null;
            if (Room == null) return;
            ClearEntities();
            _jitter.Restart();
            Room = null;
            RoomChanged.Publish(null);
        }

        // Until the game asks for them by type, entities are kept as plain values.
        private IEntitySet EntitiesOf(string game)
        {
            if (_entitiesByGame.TryGetValue(game, out IEntitySet known)) return known;
            return _entitiesByGame[game] = new Entities<Value>(Codecs.Any, _options);
        }

        private void ClearEntities()
        {
            if (Room != null && _entitiesByGame.TryGetValue(Room.Game, out IEntitySet known)) known.Clear();
        }

        private void Refuse(ParlorException refusal)
        {
            if (Refused.HasListeners) Refused.Publish(refusal);
            else _options.Report(refusal);
        }
    }
}
