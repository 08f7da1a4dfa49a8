namespace Parlor.Rules
{
    internal sealed class TypedTurnRules<TOptions, TState, TView> : TypedRules<TOptions, TState, TView>
        where TOptions : class, new()
        where TState : class, new()
        where TView : class, new()
    {
        private readonly TurnRules<TOptions, TState, TView> _rules;

        public TypedTurnRules(TurnRules<TOptions, TState, TView> rules, Definition<TState> definition)
            : base(rules, definition)
        {
            _rules = rules;
        }

        public override GameSettings Settings
        {
            get
            {
                GameSettings settings = base.Settings;
                settings.HasTurns = true;
                settings.TurnMs = _rules.TurnMs;
                return settings;
            }
        }

        public override bool Awaits(object state, int seat, ISeating seating) =>
            _rules.Awaits((TState)state, seat, seating);

        public override void OnClock(object state, int seat, IRoom room) => _rules.OnClock((TState)state, seat, room);

        public override void Think(Reader view, IBotTurn turn, Writer output) =>
            CommandCodec.Write(output, _rules.Bot(ViewCodec.Read(view), turn) ?? throw ReturnedNull("Bot"));
    }
}
