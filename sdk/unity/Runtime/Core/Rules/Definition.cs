using System;

namespace Parlor.Rules
{
    /// <summary>What the generator has found out about a class of rules.</summary>
    [Flags]
    public enum Traits
    {
        None = 0,
        OverridesBot = 1,
        OverridesOnClock = 2,
        OverridesUpgrade = 4,

        /// <summary>`ViewFor` does not use its seat, so it needs to run only once for all.</summary>
        HasOneView = 8,
    }

    /// <summary>What generated code adds to a game's rules.</summary>
    public sealed class Definition<TState>
    {
        public Definition(string name, Traits traits, CodecTable codecs, Codec<TState> saved)
        {
            Name = name;
            Traits = traits;
            Codecs = codecs;
            Saved = saved;
        }

        internal string Name { get; }

        internal Traits Traits { get; }

        internal CodecTable Codecs { get; }

        /// <summary>It keeps the state exactly, with its nulls and the objects that are in several places.</summary>
        internal Codec<TState> Saved { get; }
    }
}
