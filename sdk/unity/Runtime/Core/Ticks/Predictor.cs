using System;
using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor
{
    /// <summary>
    /// What a game tells a predictor. The state is the part of the view that the player's controls decide.
    /// </summary>
    public interface IPredictorRules<TView, TState, TControl> where TState : struct
    {
        TState Own(TView view, int seat);

        /// <summary>
        /// The same step as the server takes. It runs many times for one control, so it must change nothing.
        /// </summary>
        TState Advance(TState state, TControl control);

        /// <summary>The state `part` of the way, 0 to 1, from one to the next.</summary>
        TState Blend(TState first, TState second, double part);

        bool AreSame(TState first, TState second);
    }

    public static class Predictor
    {
        public static Predictor<TView, TState, TControl> Of<TView, TState, TControl>(
            Client client, TickGame<TView, TControl> game, IPredictorRules<TView, TState, TControl> rules)
            where TState : struct => new Predictor<TView, TState, TControl>(client, game, rules);

        /// <summary>For a game in C#. Its generated `Predict` method calls this.</summary>
        public static Predictor<TView, TOwn, TControl> Of<TView, TOwn, TControl>(
            Client client,
            TickGame<TView, TControl> game,
            IPrediction<TView, TOwn, TControl> prediction,
            Codec<TOwn> own)
            where TOwn : struct => Of(client, game, new PredictionRules<TView, TOwn, TControl>(prediction, own));
    }

    /// <summary>
    /// Moves the player at once. It sends one control a step, and applies those that the server has not yet
    /// acknowledged to the server's latest state. It rests while the client has no seat in a running match of its game.
    /// </summary>
    public sealed class Predictor<TView, TState, TControl> : IDisposable where TState : struct
    {
        // Far more than are in flight on any playable link. Only controls that the server refuses pile up this high.
        private const int MaxUnacknowledged = 256;

        private readonly Client _client;
        private readonly TickGame<TView, TControl> _game;
        private readonly IPredictorRules<TView, TState, TControl> _rules;
        private readonly Subscription[] _subscriptions;
        private readonly Queue<KeyValuePair<long, TControl>> _unacknowledged =
            new Queue<KeyValuePair<long, TControl>>(MaxUnacknowledged);

        private Pacer _pacer = new Pacer();
        private int? _match;
        private TState _before;

        internal Predictor(
            Client client, TickGame<TView, TControl> game, IPredictorRules<TView, TState, TControl> rules)
        {
            _client = client;
            _game = game;
            _rules = rules;
            _subscriptions = new[]
            {
                client.RoomReplaced.Subscribe(_ => Restart()),
                client.RoomChanged.Subscribe(Reconcile),
                client.Ticked.Subscribe(Ticked),
            };
            Reconcile(client.Room);
        }

        /// <summary>
        /// After the last step. Null without a seat in a match; when a match ends, it stays as it was.
        /// </summary>
        public TState? State { get; private set; }

        /// <summary>The state to draw now, between the last two steps.</summary>
        public TState? Drawn =>
            State.HasValue ? _rules.Blend(_before, State.Value, _pacer.Part(_client.Clock.LocalMs)) : State;

        /// <summary>How often the server's state has changed the prediction.</summary>
        public int Corrections { get; private set; }

        /// <summary>Whether to take a step now. On each frame: `while (me.Due()) me.Step(control, seen);`</summary>
        public bool Due() =>
            State.HasValue && _client.Room?.Phase == Phase.Playing && _pacer.TakeStep(_client.Clock.LocalMs);

        /// <summary>Sends a control and applies it. `seen` is the tick at which the screen shows the others.</summary>
        public void Step(TControl control, double seen)
        {
            if (!State.HasValue) return;
            _before = State.Value;
            long? seq = _client.Control(_game, control, seen);
            if (seq == null) return;
            if (_unacknowledged.Count == MaxUnacknowledged) _unacknowledged.Dequeue();
            _unacknowledged.Enqueue(new KeyValuePair<long, TControl>(seq.Value, control));
            State = _rules.Advance(_before, control);
        }

        public void Dispose()
        {
            foreach (Subscription subscription in _subscriptions) subscription.Dispose();
            Restart();
        }

        private void Restart()
        {
            _pacer = new Pacer();
            _unacknowledged.Clear();
            State = null;
        }

        private void Ticked(Tick tick)
        {
            _pacer.Heard(_client.Clock.LocalMs, _client.Room.TickRate, tick.Spare);
            while (_unacknowledged.Count > 0 && _unacknowledged.Peek().Key <= tick.Acknowledged)
            {
                _unacknowledged.Dequeue();
            }
            Reconcile(_client.Room);
        }

        private void Reconcile(Room room)
        {
            if (room?.Match != _match || room?.Phase == Phase.Waiting) Restart();
            _match = room?.Match;
            if (room?.Phase != Phase.Playing || room.Seat == null || room.Game != _game.Name) return;

            TState latest = _rules.Own(room.View(_game), room.Seat.Value);
            foreach (KeyValuePair<long, TControl> sent in _unacknowledged) latest = _rules.Advance(latest, sent.Value);
            if (!State.HasValue) _before = latest;
            else if (!_rules.AreSame(latest, State.Value)) Corrections++;
            State = latest;
        }
    }
}
