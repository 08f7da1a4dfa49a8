namespace Parlor.Rules
{
    /// <summary>
    /// The rules of a frame-sync game. Every client runs them on the same inputs, and so does a server that has them.
    /// One object serves every match, so all that changes must be in the state. Seats count from 0.
    /// </summary>
    /// <typeparam name="TOptions">What a room's maker may choose, or <see cref="None"/>.</typeparam>
    /// <typeparam name="TState">All that changes in a match. Every client has all of it.</typeparam>
    /// <typeparam name="TInput">What a player sends. For several kinds, use a class with subclasses.</typeparam>
    public abstract class FrameRules<TOptions, TState, TInput>
        where TOptions : class, new()
        where TState : class, new()
    {
        /// <summary>Frames a second, from 1 to 120.</summary>
        public virtual int TickRate => 30;

        /// <summary>The number of teams, or 0. A seat's team is its number modulo this. With 1, all are allies.</summary>
        public virtual int Teams => 0;

        /// <summary>Frames from one checksum to the next. 0 means one second.</summary>
        public virtual int ChecksumInterval => 0;

        /// <summary>Frames from one snapshot to the next. 0 means 30 seconds.</summary>
        public virtual int SnapshotInterval => 0;

        /// <summary>How far watchers are behind the players, in milliseconds.</summary>
        public virtual int WatchDelayMs => 0;

        /// <summary>How many players a room with these options takes.</summary>
        public virtual int Seats(TOptions options) => 2;

        /// <summary>Returns the state before the first frame.</summary>
        public abstract TState Setup(TOptions options, IFrameRoom room);

        /// <summary>
        /// Runs for each input of a frame. It must ignore what the seat may not do, since a cheater can send any input.
        /// If it throws, the input is skipped and its changes are undone.
        /// </summary>
        public abstract void Apply(TState state, int seat, TInput input, IFrameRoom room);

        /// <summary>Runs once in each frame, after <see cref="Apply"/> and <see cref="OnLeave"/>.</summary>
        public abstract void Tick(TState state, IFrameRoom room);

        /// <summary>A player has left the match. When only one player or team stays, the room ends it.</summary>
        public virtual void OnLeave(TState state, int seat, IFrameRoom room)
        {
        }

        /// <summary>Generated code calls this.</summary>
        protected FrameGame<TState, TInput> Define(Definition<TState> definition) =>
            new FrameGame<TState, TInput>(
                definition.Name,
                definition.Codecs.Of<TInput>(),
                new TypedFrameRules<TOptions, TState, TInput>(this, definition));
    }

    /// <summary>What frame rules have besides the state. It is the same on every machine.</summary>
    public interface IFrameRoom
    {
        /// <summary>The number of seats.</summary>
        int Seats { get; }

        /// <summary>The number of teams, or 0.</summary>
        int Teams { get; }

        /// <summary>Frames count from 1. It is 0 in `Setup`.</summary>
        long Frame { get; }

        /// <summary>It draws from the match's seed, which every client knows.</summary>
        RoomRandom Random { get; }

        /// <summary>It is already true during that seat's `OnLeave`.</summary>
        bool HasLeft(int seat);

        /// <summary>Ends the match. Without winners or ranks, it is a draw. No method runs after this one.</summary>
        void Finish(MatchResult result);
    }
}
