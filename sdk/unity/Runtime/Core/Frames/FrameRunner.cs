using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>At this frame, these seats' checksums differed from the majority's or the judge's.</summary>
    public sealed class Divergence : Record
    {
        internal static readonly Codec<Divergence> Codec = Codecs.Class(() => new Divergence());

        public long Frame;
        public List<int> Seats = new List<int>();

        public override void Visit(ref Fields fields)
        {
            fields.Add("frame", ref Frame, Codecs.Long);
            fields.Add("seats", ref Seats, Codecs.Ints);
        }
    }

    public static class FrameRunner
    {
        public static FrameRunner<TInput> Of<TInput>(
            Client client, ISimulation<TInput> simulation, FrameOptions options = null) =>
            new FrameRunner<TInput>(client, simulation, (options ?? new FrameOptions()).CheckedCopy());
    }

    /// <summary>
    /// Runs a simulation on the frames of each frame-sync match that the client plays or watches. It catches up, and
    /// sends checksums, snapshots and the result by itself. The simulation runs only inside <see cref="Update"/>.
    /// </summary>
    public sealed class FrameRunner<TInput> : IDisposable
    {
        private readonly Client _client;
        private readonly ISimulation<TInput> _simulation;
        private readonly FrameOptions _options;
        private readonly Subscription[] _subscriptions;
        private readonly Writer _input = new Writer();
        private readonly Reader _reader = new Reader();
        private LiveMatch<TInput> _match;
        private Room _room;
        private string _matchId;
        private int? _seat;

        internal FrameRunner(Client client, ISimulation<TInput> simulation, FrameOptions options)
        {
            if (options.MaxPredictedFrames > 0 && !(simulation is ISavedSimulation))
            {
                throw new ArgumentException("prediction needs a simulation that is an ISavedSimulation");
            }
            _client = client;
            _simulation = simulation ?? throw new ArgumentNullException(nameof(simulation));
            _options = options;
            Started = new Topic<MatchSetup>(client.Options);
            InputDue = new Topic<long>(client.Options);
            Stepped = new Topic<Frame<TInput>>(client.Options);
            Diverged = new Topic<Divergence>(client.Options);
            _subscriptions = new[]
            {
                client.RoomReplaced.Subscribe(room =>
                {
                    Follow(room);
                    _match?.ViewReplaced();
                }),
                client.RoomChanged.Subscribe(Follow),
                client.FrameArrived.Subscribe(frame => _match?.Pushed(frame)),
                client.Events.Subscribe(Hear),
            };
            Follow(client.Room);
        }

        /// <summary>The simulation has started a match: the first, a rematch, or one in another room.</summary>
        public Topic<MatchSetup> Started { get; }

        /// <summary>
        /// A new frame is about to run in real time. A game that sends one input in every frame sends it here.
        /// </summary>
        public Topic<long> InputDue { get; }

        /// <summary>A frame has run. A predicted one that proves right does not run again.</summary>
        public Topic<Frame<TInput>> Stepped { get; }

        public Topic<Divergence> Diverged { get; }

        /// <summary>The simulation holds the room's match, which may be over.</summary>
        public bool HasMatch => _match?.HasStarted == true;

        /// <summary>The last frame that has run, or 0.</summary>
        public long Frame => _match?.Frame ?? 0;

        /// <summary>No frame up to this one will be undone. Without prediction, it is <see cref="Frame"/>.</summary>
        public long ConfirmedFrame => _match?.Confirmed ?? 0;

        /// <summary>From 0 to 1. Draw this far from the state before the last frame to the state after it.</summary>
        public double Fraction => _match?.Fraction ?? 1;

        /// <summary>How many of the server's frames have yet to run.</summary>
        public long Behind => _match == null ? 0 : Math.Max(0, _match.Newest - Frame);

        /// <summary>The runner is far behind, and runs frames as fast as its budget allows.</summary>
        public bool IsCatchingUp => _match?.IsCatchingUp == true;

        /// <summary>How often a wrong guess has been undone in this match.</summary>
        public int Rollbacks => _match?.Rollbacks ?? 0;

        /// <summary>Null until a confirmed frame ends the match here. Only `Room.Result` counts.</summary>
        public MatchResult Result => _match?.Result;

        /// <summary>Runs the frames that are due. Call it once before you draw.</summary>
        public void Update() => _match?.Update();

        /// <summary>
        /// Sends an input for a coming frame. False, having dropped it, without a link or a seat in a running match,
        /// or while the match waits for seats to load. An input that the other clients would skip throws `bad_value`.
        /// </summary>
        public bool Send(TInput input)
        {
            _input.Length = 0;
            _simulation.InputCodec.Write(_input, input);
            _simulation.InputCodec.Check(_reader.Open(_input.Bytes, 0, _input.Length), Missing.IsRefused);
            return _match?.Send(_input) == true;
        }

        public void Dispose()
        {
            foreach (Subscription subscription in _subscriptions) subscription.Dispose();
            _match = null;
        }

        /// <summary>Null if the room's game has no frame sync.</summary>
        private static MatchSetup SetupOf(Room room)
        {
            Value view = room.TickRate > 0 ? room.View() : Value.Null;
            if (view.Kind != ValueKind.Map || view["checksum_interval"].IsNull || view["judged"].IsNull) return null;
            Value options = view["judged"].AsBool() ? room.Options : room.Options["options"];
            return new MatchSetup(view["seed"].AsLong(), room.Seats.Count, room.Teams, room.TickRate, options);
        }

        private void Hear(GameEvent happened)
        {
            if (_match == null) return;
            if (happened.Name == "snapshot_wanted") _match.WantSnapshot(happened.Data["frame"].AsLong());
            if (happened.Name == "divergence") Diverged.Publish(Divergence.Codec.FromValue(happened.Data));
        }

        private void Follow(Room room)
        {
            string matchId = room?.Phase == Phase.Waiting ? null : room?.MatchId;
            if (room == _room && matchId == _matchId && room?.Seat == _seat) return;
            _room = room;
            _matchId = matchId;
            _seat = room?.Seat;
            _match = null;
            MatchSetup setup = matchId == null ? null : SetupOf(room);
            if (setup == null) return;
            var stepper = new Stepper<TInput>(_simulation, setup, Started, Stepped, _client.Options);
            _match = new LiveMatch<TInput>(_client, stepper, _options, InputDue);
        }
    }
}
