namespace Parlor.Rules
{
    internal class TypedTickRules<TOptions, TState, TView, TControl> : TypedRules<TOptions, TState, TView>
        where TOptions : class, new()
        where TState : class, new()
        where TView : class, new()
        where TControl : struct
    {
        private readonly TickRules<TOptions, TState, TView, TControl> _rules;
        private readonly Codec<TControl> _control;

        public TypedTickRules(TickRules<TOptions, TState, TView, TControl> rules, Definition<TState> definition)
            : base(rules, definition)
        {
            _rules = rules;
            _control = Codecs.Of<TControl>();
        }

        public override GameSettings Settings
        {
            get
            {
                GameSettings settings = base.Settings;
                settings.HasTicks = true;
                settings.TickRate = _rules.TickRate;
                settings.MaxLag = _rules.MaxLag;
                return settings;
            }
        }

        public override GameTypes Types
        {
            get
            {
                GameTypes types = base.Types;
                types.Control = typeof(TControl);
                return types;
            }
        }

        public override void VetControl(Reader given, Writer output) =>
            _control.Write(output, _control.ReadChecked(given, Missing.IsRefused));

        public override void Steer(object state, int seat, Reader control, IRoom room) =>
            _rules.Steer((TState)state, seat, _control.Read(control), room);

        public override void Tick(object state, IRoom room) => _rules.Tick((TState)state, room);

        public override void OnResume(object state, IRoom room) => _rules.OnResume((TState)state, room);

        public override void Think(Reader view, IBotTurn turn, Writer output) =>
            _control.Write(output, _rules.Bot(ViewCodec.Read(view), turn));
    }
}
