namespace Parlor.Rules
{
    /// <summary>
    /// The rules of a world: a tick game that never ends and is too large to show whole. Each player is sent the
    /// entities nearby, and a view of what only that player may know.
    /// </summary>
    public abstract class WorldRules<TState, TView, TControl, TEntity, TCharacter, TCreation>
        : TickRules<None, TState, TView, TControl>
        where TState : class, new()
        where TView : class, new()
        where TControl : struct
        where TCharacter : class, new()
        where TCreation : class, new()
    {
        /// <summary>How far a player sees, from 1 to 1,000,000.</summary>
        public abstract int Sight { get; }

        public sealed override bool DropIn => true;

        /// <summary>How many players one copy of the world holds, up to 4,096.</summary>
        public override SeatRange Seats(None options) => 100;

        /// <summary>
        /// Returns a new character, or null for one with its initial values. If it throws
        /// <see cref="RefusedException"/>, the client gets `bad_argument` with that message.
        /// </summary>
        public virtual TCharacter Create(TCreation creation) => null;

        /// <summary>Puts a character into the world, in place of <see cref="SeatChange.Joined"/>.</summary>
        public abstract void Enter(TState state, int seat, string name, TCharacter character, IRoom room);

        /// <summary>Returns what to store of a seat's character. It must not change the state.</summary>
        public abstract TCharacter CharacterOf(TState state, int seat);

        /// <summary>Lists the entities after each tick. It must not change the state.</summary>
        public abstract void Show(TState state, IScene<TEntity> scene);

        /// <summary>A world has no bots.</summary>
        public sealed override TControl Bot(TView view, IBotTurn turn) => default(TControl);

        /// <summary>Generated code calls this.</summary>
        protected new World<TView, TControl, TEntity, TCharacter, TCreation> Define(Definition<TState> definition)
        {
            CodecTable codecs = definition.Codecs;
            return new World<TView, TControl, TEntity, TCharacter, TCreation>(
                definition.Name,
                codecs.Of<TView>(),
                codecs.Of<TControl>(),
                codecs.Of<TEntity>(),
                codecs.Of<TCharacter>(),
                codecs.Of<TCreation>())
            {
                Rules = new TypedWorldRules<TState, TView, TControl, TEntity, TCharacter, TCreation>(this, definition),
            };
        }
    }

    /// <summary>What a world shows in one tick.</summary>
    public interface IScene<in TEntity>
    {
        /// <summary>Call this once for each entity. Every nearby player sees all of it.</summary>
        void Show(long id, Vec at, TEntity entity);

        /// <summary>Sets the point that a seat sees from. A seat without one sees nothing.</summary>
        void Look(int seat, Vec from);
    }
}
