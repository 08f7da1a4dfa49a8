namespace Parlor.Local
{
    /// <summary>Gives a room the inputs that come with time.</summary>
    internal interface IPacer
    {
        /// <summary>The room time of the next one, or `long.MaxValue` if there is none.</summary>
        long NextDue();

        /// <summary>Applies one that is due. If it throws, the room closes.</summary>
        void Run(long now);
    }
}
