namespace Parlor.Rules
{
    /// <summary>
    /// A tick game implements this to move each player at once on their own screen. Its `Steer` calls
    /// <see cref="Advance"/> too, so the server and the client take the same step.
    /// </summary>
    /// <typeparam name="TView">The game's view.</typeparam>
    /// <typeparam name="TOwn">The part of the view that a player's own controls decide.</typeparam>
    /// <typeparam name="TControl">The game's control.</typeparam>
    public interface IPrediction<in TView, TOwn, in TControl> where TOwn : struct
    {
        TOwn Own(TView view, int seat);

        /// <summary>Takes one step. A client runs it many times for one control.</summary>
        TOwn Advance(TOwn own, TControl control);

        /// <summary>What to draw `part` of the way, 0 to 1, from one step to the next.</summary>
        TOwn Blend(TOwn first, TOwn second, double part);
    }
}
