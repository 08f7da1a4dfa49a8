using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>
    /// Checks one input and applies it to a room, as the server's match::Changer does: a change there needs one here.
    /// Each method refuses before it changes anything. This part has how a match starts, runs and ends.
    /// </summary>
    internal sealed partial class RoomChanger
    {
        private const int MaxRoundsOnSheet = 32;

        private readonly RoomData _data;
        private readonly RoomSpec _spec;
        private readonly UntypedRules _rules;
        private readonly SeatState[] _seats;
        private readonly Effects _effects;
        private readonly Seating _seating;
        private readonly GameStep _step;

        public RoomChanger(RoomData data, Effects effects)
        {
            _data = data;
            _spec = data.Spec;
            _rules = _spec.Rules;
            _seats = data.Seats;
            _effects = effects;
            _seating = new Seating(data);
            _step = new GameStep(data, effects);
        }

        public void SetReady(Member sender, bool ready)
        {
            int seat = SeatOf(sender);
            if (!_data.IsPlaying)
            {
                _seats[seat].Ready = ready;
                StartIfReady();
                return;
            }
            if (!_seats[seat].SitsOut || !_spec.TakesLateJoins) throw AlreadyPlaying();
            if (!ready) return;
            _seats[seat].SitsOut = false;
            EnterRunningMatch(seat);
        }

        public void Start(Member sender)
        {
            ExpectOwner(sender);
            if (_data.IsPlaying) throw AlreadyPlaying();
            List<int> ready = _data.SeatsWhere(seat => seat.Bot != null || seat.Ready || seat.Person == sender);
            if (!AreEnough(ready))
            {
                throw new LocalRefusal("not_enough_players", "too few players are ready, or a team has none");
            }
            StartMatch(ready);
        }

        public void Act(Member sender, Value command)
        {
            int seat = SeatOf(sender);
            Value at = command["at"];
            if (!at.IsNull && (at.Kind != ValueKind.Text || at.AsText() != _data.At(seat)))
            {
                throw new LocalRefusal(
                    "stale", "the command was meant for another match, or a clock or a bot has acted for you");
            }
            ExpectInMatch(seat);
            byte[] encoded = command.Encode();
            Refusal refusal = Check(seat, encoded);
            if (refusal != null) throw new LocalRefusal(refusal);

            _seats[seat].Autoplay = false;
            _data.IsUnplayed = false;
            _rules.Apply(_data.State, seat, encoded.ToReader(), _step);
            AfterGame(seat);
            StoreCharacter(sender);
        }

        public void SetAutoplay(Member sender, bool on)
        {
            int seat = SeatOf(sender);
            if (!_spec.BotsCover) throw new LocalRefusal("no_bots", "in this game no bot plays for a person");
            ExpectInMatch(seat);
            _seats[seat].Autoplay = on;
        }

        public Refusal Check(int seat, byte[] command) =>
            _rules.Check(_data.State, seat, command.ToReader(), _seating);

        public void BotAct(int seat, byte[] command)
        {
            if (_seats[seat].Bot == null) _seats[seat].Overruled++;
            _seats[seat].BeginTurn(_data.Time);
            _rules.Apply(_data.State, seat, command.ToReader(), _step);
            AfterGame(seat);
        }

        public void ClockOut(int seat)
        {
            _seats[seat].Overruled++;
            _seats[seat].BeginTurn(_data.Time);
            if (_spec.BotsCover && _seats[seat].Person != null) _seats[seat].Autoplay = true;
            if ((_rules.Traits & Traits.OverridesOnClock) != 0) _rules.OnClock(_data.State, seat, _step);
            else _step.Finish(LostBy(seat, "time"));
            AfterGame(seat);
        }

        public void FireTimer()
        {
            int timer = _data.Timers[0].Id;
            _data.Timers.RemoveAt(0);
            _rules.OnTimer(_data.State, timer, _step);
            AfterGame(null);
        }

        /// <summary>A seat without a control has null. If `Steer` throws, `steering` is left at its seat.</summary>
        public void Tick(long time, byte[][] controls, ref int? steering)
        {
            _effects.IsTick = true;
            _data.Time = time;
            _data.Tick++;
            for (int seat = 0; seat < _seats.Length && _data.Result == null; seat++)
            {
                if (controls[seat] == null || _seats[seat].SitsOut) continue;
                if (!_seats[seat].IsPlayedByBot) _data.IsUnplayed = false;
                steering = seat;
                _rules.Steer(_data.State, seat, controls[seat].ToReader(), _step);
                steering = null;
            }
            if (_data.Result == null) _rules.Tick(_data.State, _step);
            AfterGame(null);
        }

        public void Resume()
        {
            _rules.OnResume(_data.State, _step);
            AfterGame(null);
        }

        private static int SeatOf(Member sender) => sender.Seat ?? throw LocalRefusal.NotSeated();

        private static LocalRefusal AlreadyPlaying() => new LocalRefusal("already_playing", "the match has started");

        private static long SaturatedSum(long total, long score) =>
            score < 0 ? Math.Max(total, long.MinValue - score) + score : Math.Min(total, long.MaxValue - score) + score;

        private void ExpectInMatch(int seat)
        {
            if (!_data.IsPlaying) throw new LocalRefusal("not_playing", "no match is running");
            if (_seats[seat].SitsOut) throw new LocalRefusal("not_playing", "this match has started without you");
        }

        private bool AreEnough(List<int> seats)
        {
            if (seats.Count < _spec.PlayersNeeded) return false;
            int sides = seats.Select(_spec.SideOf).Distinct().Count();
            return _spec.Settings.DropIn || sides >= Math.Min(seats.Count, _spec.Settings.Teams);
        }

        /// <summary>While a seat is free, it is for the owner to decide whether to wait for more players.</summary>
        private void StartIfReady()
        {
            if (_seats.Any(seat => seat.Person != null && !seat.Ready)) return;
            bool awaitsOwner = _data.Owner != null && _data.FreeSeats > 0 && !_spec.Settings.DropIn;
            if (!awaitsOwner && AreEnough(_data.TakenSeats())) StartMatch(_data.TakenSeats());
        }

        private void StartMatch(List<int> playing)
        {
            _data.FirstSeat = playing[_data.Matches % playing.Count];
            _data.Matches++;
            _data.Phase = Phase.Playing;
            _data.Result = null;
            _data.Tick = 0;
            if (_spec.HasMatches) _data.MatchId = _data.Random.NextId();
            _effects.MatchStarted = true;
            for (int seat = 0; seat < _seats.Length; seat++)
            {
                bool plays = playing.Contains(seat);
                SetPlayer(seat, plays);
                _seats[seat].SitsOut = !plays && _seats[seat].Person != null;
                _seats[seat].Ready = false;
                _seats[seat].Overruled = _seats[seat].Lag = 0;
            }

            // The game is not asked whom it awaits before it has heard of its players.
            _data.State = _rules.Setup(_spec.Options.ToReader(), _step);
            bool tellsOfPlayers = _spec.AllowsEmptySeats && !_spec.Settings.IsWorld;
            foreach (int seat in playing)
            {
                if (tellsOfPlayers && _data.Result == null) _rules.OnSeat(_data.State, seat, SeatChange.Joined, _step);
            }
            AfterGame(null);
        }

        /// <summary>The loser's team loses too.</summary>
        private MatchResult LostBy(int loser, string reason) =>
            new MatchResult
            {
                Reason = reason,
                Winners = Enumerable.Range(0, _seats.Length)
                    .Where(seat => _spec.SideOf(seat) != _spec.SideOf(loser) && _seating.Player(seat) != null)
                    .ToList(),
            };

        /// <summary>Follows each call that may have changed the game's state.</summary>
        private void AfterGame(int? mover)
        {
            if (_data.Result != null) EndMatch();
            if (_spec.Settings.HasTurns) ReviewTurns(mover);
        }

        private void ReviewTurns(int? mover)
        {
            bool turnBegan = false;
            for (int seat = 0; seat < _seats.Length; seat++)
            {
                if (!_data.IsPlaying || !_rules.Awaits(_data.State, seat, _seating))
                {
                    _seats[seat].AwaitedSince = null;
                }
                else if (_seats[seat].AwaitedSince == null)
                {
                    _seats[seat].BeginTurn(_data.Time);
                    turnBegan = true;
                }
                else if (seat == mover)
                {
                    _seats[seat].AwaitedSince = _data.Time;
                }
            }
            // Where all seats move at once, the last to move in one round is awaited in the next without a break.
            if (turnBegan && mover != null) _step.RestartClock(mover.Value);
        }

        private void EndMatch()
        {
            if (!_spec.HasMatches) throw new InvalidOperationException("a world or an endless game cannot finish");
            if (_data.IsUnplayed) _data.Result = new MatchResult { Reason = "void" };
            _data.IsUnplayed = false;
            _data.Phase = Phase.Over;
            _data.Timers.Clear();
            AddToSheet(_data.Result.Scores);
            _effects.MatchEnded = true;
            for (int seat = 0; seat < _seats.Length; seat++)
            {
                if (_seats[seat].HasQuit) _seats[seat].Bot = null;
                _seats[seat].Autoplay = false;
            }
        }

        private void AddToSheet(List<long> scores)
        {
            if (scores.Count == 0) return;
            ScoreSheet old = _data.Sheet;
            var totals = scores.Select((score, seat) => SaturatedSum(old.Totals.ElementAtOrDefault(seat), score));
            _data.Sheet = new ScoreSheet
            {
                Totals = totals.ToList(),
                Rounds = old.Rounds.Skip(old.Rounds.Count + 1 - MaxRoundsOnSheet).Append(scores).ToList(),
            };
        }
    }
}
