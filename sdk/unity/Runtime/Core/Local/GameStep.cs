using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>What the rules can do to their room while an input is applied.</summary>
    internal sealed class GameStep : Seating, IRoom
    {
        private const int MaxTimers = 256;

        // This is as good as never, and no sum with it overflows.
        private const long LongestDelayMs = 1L << 61;

        private readonly Effects _effects;
        private readonly Writer _event = new Writer();
        private int _leaversSeat;
        private SeatedPlayer _leaver;

        public GameStep(RoomData data, Effects effects) : base(data)
        {
            _effects = effects;
        }

        public int FirstSeat => Room.FirstSeat;

        public long Now => Room.Time;

        public long Tick => Room.Tick;

        public RoomRandom Random => Room.Random;

        /// <summary>Tells the game of a player who has just left, and whom it still sees meanwhile.</summary>
        public void TellOfLeaver(int seat, Player who, bool isBot)
        {
            _leaversSeat = seat;
            _leaver = Seated(who, isBot);
            try
            {
                Room.Spec.Rules.OnSeat(Room.State, seat, SeatChange.Left, this);
            }
            finally
            {
                _leaver = null;
            }
        }

        public override SeatedPlayer Player(int seat) =>
            _leaver != null && seat == _leaversSeat ? _leaver : base.Player(seat);

        public int Lag(int seat) => Room.Seats[Checked(seat)].Lag;

        public void SetTimer(int timer, long delayMs)
        {
            CancelTimer(timer);
            if (Room.Timers.Count == MaxTimers)
            {
                throw new InvalidOperationException("a match can have at most 256 timers");
            }
            // A timer that renews itself must let time pass.
            long due = Now + Math.Min(Math.Max(delayMs, 1), LongestDelayMs);
            int place = Room.Timers.FindLastIndex(other => other.Due < due || (other.Due == due && other.Id < timer));
            Room.Timers.Insert(place + 1, new GameTimer { Due = due, Id = timer });
        }

        public void CancelTimer(int timer) => Room.Timers.RemoveAll(other => other.Id == timer);

        public void RestartClock(int seat)
        {
            if (Room.Seats[Checked(seat)].AwaitedSince != null) Room.Seats[seat].BeginTurn(Now);
        }

        public void SetData<T>(int seat, T data) where T : class, new()
        {
            if (data == null) throw new ArgumentNullException(nameof(data));
            if (Room.Spec.Settings.IsWorld)
            {
                throw new InvalidOperationException("in a world, a seat's data is its character");
            }
            if (Player(seat) == null) throw new InvalidOperationException("an empty seat cannot have data");
            Room.Seats[seat].Data = Room.Spec.EncodeSeatData(data);
        }

        public void SetProperty(string name, Value value) =>
            Room.Properties = RoomProperties.With(Room.Properties, name, GameCodecs.Value.ToValue(value));

        public void Emit(RoomEvent happened) => Emit(happened, null, null);

        public void EmitTo(int seat, RoomEvent happened) => Emit(happened, Checked(seat), null);

        public void EmitExcept(int seat, RoomEvent happened) => Emit(happened, null, Checked(seat));

        public void Finish(MatchResult result)
        {
            if (result == null) throw new ArgumentNullException(nameof(result));
            result = MatchResult.Codec.FromValue(result);
            foreach (int winner in result.Winners) Checked(winner);
            List<long> scores = result.Scores;
            while (Room.Spec.AllowsEmptySeats && scores.Count > 0 && scores.Count < Seats) scores.Add(0);
            if (scores.Count > 0 && scores.Count != Seats) throw new ArgumentException("scores go by seat");
            if (result.Ranks != null)
            {
                if (result.Ranks.Count > Seats || result.Ranks.Exists(rank => rank < 0 || rank > GameSettings.MaxSeats))
                {
                    throw new ArgumentException("ranks go by seat, and each is 1 to 256, or 0 for no place");
                }
                if (result.Winners.Count == 0) result.Winners = BestPlaced(result.Ranks);
            }
            Room.Result = result;
        }

        public void Unrate()
        {
            // No match is rated offline.
        }

        private void Emit(RoomEvent happened, int? onlyTo, int? notTo)
        {
            if (happened == null) throw new ArgumentNullException(nameof(happened));
            CodecTable codecs = Room.Spec.Rules.Codecs;
            _event.Emptied().Map(2).Text("name").Text(codecs.EventName(happened)).Text("data");
            codecs.Write(_event, happened);
            _event.CheckGameData();
            _effects.Events.Add(new Emitted { Push = _event.ToArray(), OnlyTo = onlyTo, NotTo = notTo });
        }

        /// <summary>If several sides have a place, and all share it, the match is a draw.</summary>
        private List<int> BestPlaced(List<int> ranks)
        {
            List<int> placed = Enumerable.Range(0, ranks.Count).Where(seat => ranks[seat] > 0).ToList();
            List<int> best = placed.FindAll(seat => placed.TrueForAll(other => ranks[seat] <= ranks[other]));
            bool isDraw = best.Count == placed.Count && best.Select(Room.Spec.SideOf).Distinct().Count() > 1;
            return isDraw ? new List<int>() : best;
        }
    }
}
