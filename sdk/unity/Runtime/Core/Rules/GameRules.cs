namespace Parlor.Rules
{
    /// <summary>
    /// A game's rules. One object serves every room, so all that changes must be in the state. Most games derive from
    /// <see cref="TurnRules{TOptions, TState, TView}"/> or <see cref="TickRules{TOptions, TState, TView, TControl}"/>.
    /// Seats count from 0.
    /// </summary>
    public abstract class GameRules<TOptions, TState, TView>
        where TOptions : class, new()
        where TState : class, new()
        where TView : class, new()
    {
        /// <summary>The number of teams, or 0. A seat's team is its number modulo this.</summary>
        public virtual int Teams => 0;

        /// <summary>A free seat can be taken while a match runs.</summary>
        public virtual bool LateJoin => false;

        /// <summary>The match starts at once, and seats can be taken and left while it runs.</summary>
        public virtual bool DropIn => false;

        /// <summary>The match of this drop-in game never finishes, so it is not recorded.</summary>
        public virtual bool Endless => false;

        /// <summary>The game has secrets, so watchers cannot talk to the players of a running match.</summary>
        public virtual bool Secrets => false;

        /// <summary>Players may relay data to each other, which the rules do not see.</summary>
        public virtual bool Signals => false;

        /// <summary>A bot plays for whoever drops, idles or leaves.</summary>
        public virtual bool BotsCover => false;

        /// <summary>How many players a room with these options takes: a number, or a range.</summary>
        public virtual SeatRange Seats(TOptions options) => 2;

        /// <summary>Returns the state of a new match.</summary>
        public abstract TState Setup(TOptions options, IRoom room);

        /// <summary>
        /// Returns what a seat may know, or a watcher if `seat` is null. Clients get nothing else of the state. It must
        /// not change the state.
        /// </summary>
        public abstract TView ViewFor(TState state, int? seat, ISeating seating);

        /// <summary>Returns null to allow a command. It must not change the state.</summary>
        public virtual Refusal Check(TState state, int seat, Command command, ISeating seating) => null;

        /// <summary>Changes the state by a command that <see cref="Check"/> has allowed.</summary>
        public virtual void Apply(TState state, int seat, Command command, IRoom room)
        {
        }

        /// <summary>A timer of <see cref="IRoom.SetTimer"/> is due.</summary>
        public virtual void OnTimer(TState state, int timer, IRoom room)
        {
        }

        /// <summary>A player has joined, dropped, returned or left.</summary>
        public virtual void OnSeat(TState state, int seat, SeatChange change, IRoom room)
        {
        }

        /// <summary>
        /// Makes a state from another version fit this one. Fields were matched by name, and new ones have their
        /// initial values. A game that overrides this moves its running rooms to each new version.
        /// </summary>
        public virtual void Upgrade(TState state)
        {
        }

        /// <summary>Generated code calls this.</summary>
        protected Game<TView> Define(Definition<TState> definition) =>
            new Game<TView>(definition.Name, definition.Codecs.Of<TView>())
            {
                Rules = new TypedRules<TOptions, TState, TView>(this, definition),
            };
    }
}
