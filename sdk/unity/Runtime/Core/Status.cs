namespace Parlor
{
    public enum LinkState { Connecting, Online, Reconnecting, Closed }

    public readonly struct Status
    {
        internal Status(LinkState state, ParlorException cause = null)
        {
            State = state;
            Cause = cause;
        }

        public LinkState State { get; }

        /// <summary>Why it is reconnecting or closed; otherwise null.</summary>
        public ParlorException Cause { get; }

        /// <summary>The client is closed, because the server needs a newer version of the game.</summary>
        public bool IsOutdated => Cause?.Code == Link.Outdated;

        public override string ToString() => Cause == null ? State.ToString() : $"{State}: {Cause.Message}";
    }
}
