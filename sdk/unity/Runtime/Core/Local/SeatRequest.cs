using Parlor.Rules;

namespace Parlor
{
    /// <summary>Who is about to take a seat. See <see cref="LocalServer.SeatData"/>.</summary>
    public sealed class SeatRequest
    {
        internal SeatRequest()
        {
        }

        public string Game { get; internal set; }

        /// <summary>The room's options, with a value for each.</summary>
        public Value Options { get; internal set; }

        public int Seat { get; internal set; }

        public SeatedPlayer Player { get; internal set; }

        /// <summary>The `args` of the call that asks for the seat, or an empty map.</summary>
        public Value Args { get; internal set; }
    }
}
