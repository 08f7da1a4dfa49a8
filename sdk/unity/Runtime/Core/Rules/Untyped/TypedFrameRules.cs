using System;

namespace Parlor.Rules
{
    internal sealed class TypedFrameRules<TOptions, TState, TInput> : UntypedFrameRules
        where TOptions : class, new()
        where TState : class, new()
    {
        private readonly FrameRules<TOptions, TState, TInput> _rules;
        private readonly Codec<TOptions> _options;
        private readonly Codec<TInput> _input;
        private readonly Codec<TState> _saved;

        public TypedFrameRules(FrameRules<TOptions, TState, TInput> rules, Definition<TState> definition)
        {
            _rules = rules;
            _options = definition.Codecs.Of<TOptions>();
            _input = definition.Codecs.Of<TInput>();
            _saved = definition.Saved;
        }

        public override FrameSettings Settings => new FrameSettings
        {
            TickRate = _rules.TickRate,
            Teams = _rules.Teams,
            ChecksumInterval = _rules.ChecksumInterval,
            SnapshotInterval = _rules.SnapshotInterval,
            WatchDelayMs = _rules.WatchDelayMs,
        };

        public override Type OptionsType => typeof(TOptions);

        public override Type InputType => typeof(TInput);

        public override void CompleteOptions(Reader given, Writer output) => _options.Write(output, ReadOptions(given));

        public override int Seats(Reader options) => _rules.Seats(ReadOptions(options));

        public override object Setup(Reader options, IFrameRoom room) =>
            _rules.Setup(ReadOptions(options), room) ?? throw new InvalidOperationException("Setup returned null");

        public override void Apply(object state, int seat, Reader input, IFrameRoom room)
        {
            TInput given;
            try
            {
                given = _input.ReadChecked(input, Missing.IsRefused);
            }
            catch (ParlorException)
            {
                return;
            }
            _rules.Apply((TState)state, seat, given, room);
        }

        public override void OnLeave(object state, int seat, IFrameRoom room) =>
            _rules.OnLeave((TState)state, seat, room);

        public override void Tick(object state, IFrameRoom room) => _rules.Tick((TState)state, room);

        public override void Save(object state, Writer output) => _saved.Write(output, (TState)state);

        public override object Restore(Reader saved) => _saved.Read(saved);

        // A `lockstep` room passes on any options unchecked, or null for none.
        private TOptions ReadOptions(Reader given) =>
            _options.ReadChecked(given.TryNull() ? new Writer().Map(0).ToReader() : given, Missing.KeepsDefault);
    }
}
