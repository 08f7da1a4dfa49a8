namespace Parlor.Rules
{
    /// <summary>The rules of a game that runs in real time, on a fixed step.</summary>
    /// <typeparam name="TOptions">What a room's maker may choose, or <see cref="None"/>.</typeparam>
    /// <typeparam name="TState">All that changes in a match.</typeparam>
    /// <typeparam name="TView">What one client is shown.</typeparam>
    /// <typeparam name="TControl">A stick and buttons. A bool is a button, and no press of it is lost.</typeparam>
    public abstract class TickRules<TOptions, TState, TView, TControl> : GameRules<TOptions, TState, TView>
        where TOptions : class, new()
        where TState : class, new()
        where TView : class, new()
        where TControl : struct
    {
        /// <summary>Ticks a second, from 10 to 120.</summary>
        public virtual int TickRate => 30;

        /// <summary>The most that <see cref="IRoom.Lag"/> gives, from 0 to 120 ticks.</summary>
        public virtual int MaxLag => 0;

        /// <summary>Runs for each seat that has a control for this tick.</summary>
        public abstract void Steer(TState state, int seat, TControl control, IRoom room);

        /// <summary>Runs after <see cref="Steer"/>.</summary>
        public abstract void Tick(TState state, IRoom room);

        /// <summary>Ticks go on after a restart of the server, or a world wakes.</summary>
        public virtual void OnResume(TState state, IRoom room)
        {
        }

        /// <summary>
        /// Chooses a bot's control, ten times a second. Unless you override this, the game has no bots.
        /// </summary>
        public virtual TControl Bot(TView view, IBotTurn turn) => default(TControl);

        /// <summary>Generated code calls this.</summary>
        protected new TickGame<TView, TControl> Define(Definition<TState> definition) =>
            new TickGame<TView, TControl>(
                definition.Name, definition.Codecs.Of<TView>(), definition.Codecs.Of<TControl>())
            {
                Rules = new TypedTickRules<TOptions, TState, TView, TControl>(this, definition),
            };
    }
}
