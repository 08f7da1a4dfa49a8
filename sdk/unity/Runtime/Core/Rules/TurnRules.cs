namespace Parlor.Rules
{
    /// <summary>The rules of a game in which the room waits for players' commands.</summary>
    public abstract class TurnRules<TOptions, TState, TView> : GameRules<TOptions, TState, TView>
        where TOptions : class, new()
        where TState : class, new()
        where TView : class, new()
    {
        /// <summary>The turn clock of a room that names none, in milliseconds, or 0.</summary>
        public virtual int TurnMs => 0;

        /// <summary>
        /// Whether it is that seat's turn, for clocks and bots. It refuses nothing, and must not change the state.
        /// </summary>
        public abstract bool Awaits(TState state, int seat, ISeating seating);

        /// <summary>That seat's time is up. Unless you override this, it loses.</summary>
        public virtual void OnClock(TState state, int seat, IRoom room)
        {
        }

        /// <summary>Chooses a bot's command. Unless you override this, the game has no bots.</summary>
        public virtual Command Bot(TView view, IBotTurn turn) => null;

        /// <summary>Generated code calls this.</summary>
        protected new Game<TView> Define(Definition<TState> definition) =>
            new Game<TView>(definition.Name, definition.Codecs.Of<TView>())
            {
                Rules = new TypedTurnRules<TOptions, TState, TView>(this, definition),
            };
    }
}
