namespace Parlor.Rules
{
    /// <summary>Who plays in the match. It is valid until the method that was given it returns.</summary>
    public interface ISeating
    {
        /// <summary>The number of seats.</summary>
        int Seats { get; }

        /// <summary>Null for an empty seat. A player who leaves is still there during `OnSeat`.</summary>
        SeatedPlayer Player(int seat);

        /// <summary>
        /// A copy of what the enter hook or <see cref="IRoom.SetData"/> has given the seat, or else a new
        /// <typeparamref name="T"/>.
        /// </summary>
        T Data<T>(int seat) where T : class, new();
    }

    /// <summary>The rules' only way to anything outside the state.</summary>
    public interface IRoom : ISeating
    {
        /// <summary>The room picked this seat to move first in this match.</summary>
        int FirstSeat { get; }

        /// <summary>Room time in milliseconds.</summary>
        long Now { get; }

        /// <summary>Ticks count from 1 in each match.</summary>
        long Tick { get; }

        /// <summary>It draws from the room's secret seed, so a replay gets the same numbers.</summary>
        RoomRandom Random { get; }

        /// <summary>
        /// How many ticks old the other players were on that seat's screen. The client reports this, so it may be a lie.
        /// </summary>
        int Lag(int seat);

        /// <summary>A timer is due once, and replaces one with the same number. A match has at most 256.</summary>
        void SetTimer(int timer, long delayMs);

        void CancelTimer(int timer);

        /// <summary>Begins a new turn for a seat that is still awaited.</summary>
        void RestartClock(int seat);

        /// <summary>Replaces a seat's data. It lasts through rematches, until the player leaves.</summary>
        void SetData<T>(int seat, T data) where T : class, new();

        /// <summary>Shows a number, a text or a bool in the list of rooms. Null removes it.</summary>
        void SetProperty(string name, Value value);

        /// <summary>Tells everyone. What a player who joins later must know belongs in the view.</summary>
        void Emit(RoomEvent happened);

        void EmitTo(int seat, RoomEvent happened);

        /// <summary>Tells the other seats and the watchers.</summary>
        void EmitExcept(int seat, RoomEvent happened);

        /// <summary>Ends the match. Without winners or ranks, it is a draw.</summary>
        void Finish(MatchResult result);

        /// <summary>This match will change no rating.</summary>
        void Unrate();
    }

    public sealed class SeatedPlayer : Record
    {
        internal static readonly Codec<SeatedPlayer> OptionalCodec =
            Codecs.Optional(Codecs.Class(() => new SeatedPlayer()));

        public string Id;
        public string Name;
        public bool Guest;

        /// <summary>A bot has this seat, or plays on for someone who has left.</summary>
        public bool Bot;

        public override void Visit(ref Fields fields)
        {
            fields.Add("id", ref Id, Codecs.Text);
            fields.Add("name", ref Name, Codecs.Text);
            fields.Add("guest", ref Guest, Codecs.Bool);
            fields.Add("bot", ref Bot, Codecs.Bool);
        }
    }

    /// <summary>
    /// A game with drop-in, late joins, teams or a range of seats hears `Joined` for every player, at the start of each
    /// match too, and goes on after `Left`. In any other game, `Left` is a forfeit unless the game finishes there.
    /// </summary>
    public enum SeatChange { Joined, Dropped, Returned, Left }

    /// <summary>What a bot has besides its seat's view.</summary>
    public interface IBotTurn
    {
        int Seat { get; }

        /// <summary>From 1 to 3, which is the strongest.</summary>
        int Level { get; }

        RoomRandom Random { get; }

        /// <summary>A search must ask this now and then, and answer soon after it is true.</summary>
        bool IsOutOfTime();
    }
}
