using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Local
{
    internal struct SeatState
    {
        public Member Person;

        /// <summary>The bot's level, if a bot and no person sits here.</summary>
        public int? Bot;

        public bool Ready;
        public bool Autoplay;
        public bool SitsOut;

        /// <summary>The seat's last player in the match on show, and its link unless it is a bot.</summary>
        public Player Player;
        public LocalLink PlayerLink;
        public bool HasQuit;

        /// <summary>The seat's own commands move this on, but not <see cref="TurnBegan"/>.</summary>
        public long? AwaitedSince;
        public long TurnBegan;

        /// <summary>How often in this match a clock or a bot has acted for the seat.</summary>
        public int Overruled;

        public int Lag;
        public byte[] Data;

        public bool IsTaken => Person != null || Bot != null;

        public bool IsPlayedByBot => Bot != null || Autoplay;

        public void BeginTurn(long now)
        {
            AwaitedSince = now;
            TurnBegan = now;
        }
    }

    internal struct GameTimer
    {
        public long Due;
        public int Id;
    }

    /// <summary>All that an input can change in a room, and so all that is put back when the game fails.</summary>
    internal sealed class RoomData
    {
        public const int DefaultBotLevel = 2;
        public const int MaxBotLevel = 3;

        private const long LeastClockOfBotMs = 30000;

        // Without this limit, commands that do not end the turn could make it last for ever.
        private const int MaxClocksInTurn = 3;

        public readonly RoomSpec Spec;
        public readonly SeatState[] Seats;
        public readonly SeededRandom Random;

        /// <summary>They are in order of arrival.</summary>
        public readonly List<Member> Members = new List<Member>();

        /// <summary>The earliest comes first.</summary>
        public readonly List<GameTimer> Timers = new List<GameTimer>();

        public readonly List<string> Kicked = new List<string>();

        public Phase Phase;
        public int Matches;
        public string MatchId;
        public int FirstSeat;
        public long Time;
        public long Tick;

        /// <summary>The queue has made this match, and no person has moved in it yet.</summary>
        public bool IsUnplayed;

        /// <summary>The game's own state, or null while the room waits. A copy of this class shares it.</summary>
        public object State;

        // These three are replaced and never changed, so a copy can share them.
        public MatchResult Result;
        public ScoreSheet Sheet = new ScoreSheet();
        public Value Properties = new Value();

        // This tells the room from an earlier one with the same id.
        private readonly string _instance;

        public RoomData(RoomSpec spec, SeededRandom random)
        {
            Spec = spec;
            Seats = new SeatState[spec.Seats];
            Random = random;
            _instance = random.NextId();
        }

        public bool IsPlaying => Phase == Phase.Playing;

        /// <summary>While this holds, room time is the time of the last tick.</summary>
        public bool IsTicking => IsPlaying && Spec.Settings.HasTicks;

        public Member Owner => Spec.HasOwner ? Members.Find(member => member.Seat != null) : null;

        public int PeopleSeated => Members.Count(member => member.Seat != null);

        public int FreeSeats => IsPlaying && !Spec.TakesLateJoins ? 0 : Seats.Count(seat => !seat.IsTaken);

        public static Player BotIn(int seat) =>
            new Player
            {
                Id = FormattableString.Invariant($"bot:{seat}"),
                Name = FormattableString.Invariant($"Bot {seat + 1}"),
            };

        public void CopyFrom(RoomData other)
        {
            Array.Copy(other.Seats, Seats, Seats.Length);
            Random.State = other.Random.State;
            Copy(other.Members, Members);
            Copy(other.Timers, Timers);
            Copy(other.Kicked, Kicked);
            Phase = other.Phase;
            Matches = other.Matches;
            MatchId = other.MatchId;
            FirstSeat = other.FirstSeat;
            Time = other.Time;
            Tick = other.Tick;
            IsUnplayed = other.IsUnplayed;
            State = other.State;
            Result = other.Result;
            Sheet = other.Sheet;
            Properties = other.Properties;
        }

        public Member MemberOf(LocalLink link) => Members.Find(member => member.Link == link);

        public Member MemberOf(string player) => Members.Find(member => member.Who.Id == player);

        public List<int> SeatsWhere(Func<SeatState, bool> fits) =>
            Enumerable.Range(0, Seats.Length).Where(seat => fits(Seats[seat])).ToList();

        public List<int> TakenSeats() => SeatsWhere(seat => seat.IsTaken);

        /// <summary>A bot plays on in the seat that this player has left.</summary>
        public bool IsCovered(Player who) =>
            IsPlaying && Seats.Any(seat => seat.HasQuit && seat.Bot != null && seat.Player.Id == who.Id);

        /// <summary>The room time at which a seat's turn runs out, or null.</summary>
        public long? DeadlineOf(SeatState seat)
        {
            if (Spec.TurnMs == 0 || seat.AwaitedSince == null) return null;
            long since = seat.AwaitedSince.Value;
            if (seat.IsPlayedByBot) return since + Math.Max(Spec.TurnMs, LeastClockOfBotMs);
            return Math.Min(since + Spec.TurnMs, seat.TurnBegan + MaxClocksInTurn * Spec.TurnMs);
        }

        /// <summary>What a command's `at` must be.</summary>
        public string At(int? seat) =>
            FormattableString.Invariant($"{_instance}.{Matches}.{(seat == null ? 0 : Seats[seat.Value].Overruled)}");

        private static void Copy<T>(List<T> from, List<T> to)
        {
            to.Clear();
            foreach (T item in from) to.Add(item);
        }
    }
}
