using System;

namespace Parlor.Rules
{
    /// <summary>A frame-sync game with its types erased. Only these methods look into a state.</summary>
    internal abstract class UntypedFrameRules
    {
        public abstract FrameSettings Settings { get; }

        public abstract Type OptionsType { get; }

        public abstract Type InputType { get; }

        /// <summary>Writes the options with a value for each that was left out.</summary>
        public abstract void CompleteOptions(Reader given, Writer output);

        public abstract int Seats(Reader options);

        public abstract object Setup(Reader options, IFrameRoom room);

        /// <summary>It does nothing with an input that does not fit its class.</summary>
        public abstract void Apply(object state, int seat, Reader input, IFrameRoom room);

        public abstract void OnLeave(object state, int seat, IFrameRoom room);

        public abstract void Tick(object state, IFrameRoom room);

        public abstract void Save(object state, Writer output);

        public abstract object Restore(Reader saved);
    }
}
