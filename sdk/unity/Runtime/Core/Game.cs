namespace Parlor
{
    /// <summary>Names a game. Generated code has one for each, and a string will do for the others.</summary>
    public class Game
    {
        public Game(string name)
        {
            Name = name;
        }

        public string Name { get; }

        /// <summary>Null unless the game is written in C#.</summary>
        internal Rules.UntypedRules Rules { get; set; }

        /// <summary>Null unless it is a frame-sync game in C#.</summary>
        internal Rules.UntypedFrameRules FrameRules { get; set; }

        public static implicit operator Game(string name) => new Game(name);
    }

    public class Game<TView> : Game
    {
        public Game(string name, Codec<TView> view) : base(name)
        {
            View = view;
        }

        internal Codec<TView> View { get; }
    }

    public class TickGame<TView, TControl> : Game<TView>
    {
        public TickGame(string name, Codec<TView> view, Codec<TControl> control) : base(name, view)
        {
            Control = control;
        }

        internal Codec<TControl> Control { get; }
    }

    public sealed class World<TView, TControl, TEntity, TCharacter, TCreation> : TickGame<TView, TControl>
    {
        public World(
            string name,
            Codec<TView> view,
            Codec<TControl> control,
            Codec<TEntity> entity,
            Codec<TCharacter> character,
            Codec<TCreation> creation) : base(name, view, control)
        {
            Entity = entity;
            Character = character;
            Creation = creation;
        }

        internal Codec<TEntity> Entity { get; }

        internal Codec<TCharacter> Character { get; }

        internal Codec<TCreation> Creation { get; }
    }

    /// <summary>A frame-sync game, whose rules the client runs.</summary>
    public sealed class FrameGame<TState, TInput> : Game
    {
        internal FrameGame(string name, Codec<TInput> input, Rules.UntypedFrameRules rules) : base(name)
        {
            Input = input;
            FrameRules = rules;
        }

        internal Codec<TInput> Input { get; }

        /// <summary>
        /// The options with which a `lockstep` room plays this game, on a server that lacks its rules. `options` are
        /// the game's own, from its `Encode`.
        /// </summary>
        public Value LockstepOptions(Value options = null)
        {
            var given = new Writer();
            Codecs.Any.Write(given, options);
            Value room = FrameRules.Settings;
            room.Add("seats", FrameRules.Seats(given.ToReader()));
            room.Add("options", options);
            return room;
        }
    }

    /// <summary>Names one of a game's events, for <see cref="Client.On"/>.</summary>
    public sealed class EventKind<T>
    {
        public EventKind(string name, Codec<T> codec)
        {
            Name = name;
            Codec = codec;
        }

        internal string Name { get; }

        internal Codec<T> Codec { get; }
    }
}
