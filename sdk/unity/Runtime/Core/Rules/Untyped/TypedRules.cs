using System;

namespace Parlor.Rules
{
    internal class TypedRules<TOptions, TState, TView> : UntypedRules
        where TOptions : class, new()
        where TState : class, new()
        where TView : class, new()
    {
        private readonly GameRules<TOptions, TState, TView> _rules;
        private readonly Codec<TOptions> _options;
        private readonly Codec<TState> _saved;

        public TypedRules(GameRules<TOptions, TState, TView> rules, Definition<TState> definition)
            : base(definition.Traits, definition.Codecs)
        {
            _rules = rules;
            _options = Codecs.Of<TOptions>();
            _saved = definition.Saved;
            ViewCodec = Codecs.Of<TView>();
            CommandCodec = Codecs.Has(typeof(Command)) ? Codecs.Of<Command>() : null;
        }

        public override GameSettings Settings
        {
            get
            {
                SeatRange seats = _rules.Seats(_options.Blank());
                return new GameSettings
                {
                    Seats = seats.Max,
                    MinSeats = seats.Min,
                    Teams = _rules.Teams,
                    LateJoin = _rules.LateJoin,
                    DropIn = _rules.DropIn,
                    Endless = _rules.Endless,
                    Secrets = _rules.Secrets,
                    Signals = _rules.Signals,
                    BotsCover = _rules.BotsCover,
                };
            }
        }

        public override GameTypes Types => new GameTypes { Options = typeof(TOptions), View = typeof(TView) };

        protected Codec<TView> ViewCodec { get; }

        /// <summary>Null in a game without commands.</summary>
        protected Codec<Command> CommandCodec { get; }

        public override void CompleteOptions(Reader given, Writer output) =>
            _options.Write(output, _options.ReadChecked(given, Missing.KeepsDefault));

        public override SeatRange Seats(Reader options) => _rules.Seats(_options.Read(options));

        public override void BlankView(Writer output) => ViewCodec.WriteBlank(output);

        public override object Setup(Reader options, IRoom room) =>
            _rules.Setup(_options.Read(options), room) ?? throw ReturnedNull("Setup");

        public override void Save(object state, Writer output) => _saved.Write(output, (TState)state);

        public override object Restore(Reader saved) => _saved.Read(saved);

        public override void Upgrade(object state) => _rules.Upgrade((TState)state);

        public override void View(object state, int? seat, ISeating seating, Writer output) =>
            ViewCodec.Write(output, _rules.ViewFor((TState)state, seat, seating) ?? throw ReturnedNull("ViewFor"));

        public override Refusal Check(object state, int seat, Reader command, ISeating seating)
        {
            if (CommandCodec == null) return new Refusal("bad_argument", "this game has no commands");
            Command given;
            try
            {
                given = CommandCodec.ReadChecked(command, Missing.IsRefused);
            }
            catch (ParlorException error)
            {
                return new Refusal("bad_argument", error.Message);
            }
            return _rules.Check((TState)state, seat, given, seating);
        }

        public override void Apply(object state, int seat, Reader command, IRoom room) =>
            _rules.Apply((TState)state, seat, CommandCodec.Read(command), room);

        public override void OnTimer(object state, int timer, IRoom room) => _rules.OnTimer((TState)state, timer, room);

        public override void OnSeat(object state, int seat, SeatChange change, IRoom room) =>
            _rules.OnSeat((TState)state, seat, change, room);

        protected static InvalidOperationException ReturnedNull(string method) =>
            new InvalidOperationException(method + " returned null");
    }
}
