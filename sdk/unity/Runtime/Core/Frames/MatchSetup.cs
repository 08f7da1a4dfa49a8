namespace Parlor
{
    /// <summary>What a frame-sync match starts from. It is the same for every client.</summary>
    public sealed class MatchSetup
    {
        internal MatchSetup(long seed, int seats, int teams, int tickRate, Value options)
        {
            Seed = seed;
            Seats = seats;
            Teams = teams;
            TickRate = tickRate;
            Options = options;
        }

        /// <summary>From 0 to 2^53 - 1.</summary>
        public long Seed { get; }

        public int Seats { get; }

        /// <summary>The number of teams, or 0. A seat's team is its number modulo this.</summary>
        public int Teams { get; }

        /// <summary>Frames a second.</summary>
        public int TickRate { get; }

        /// <summary>The game's own options. In a `lockstep` room they are whatever the room's maker sent.</summary>
        public Value Options { get; }

        /// <summary>A game may change the options that it is given, and that must not reach a later start.</summary>
        internal MatchSetup Copy()
        {
            var options = new Writer();
            Codecs.Any.Write(options, Options);
            return new MatchSetup(Seed, Seats, Teams, TickRate, Codecs.Any.Read(options.ToReader()));
        }
    }
}
