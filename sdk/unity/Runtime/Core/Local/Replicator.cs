using System.Linq;

namespace Parlor.Local
{
    /// <summary>
    /// Tells a room's members what an input did. No byte crosses a network, so each patch replaces the whole value. The
    /// client reads that into the objects that it has, as it does any other patch.
    /// </summary>
    internal sealed class Replicator
    {
        private readonly LocalRoom _room;
        private readonly RoomData _data;
        private readonly Effects _effects;
        private readonly Seating _seating;

        // Null outside a world.
        private readonly Interest _interest;

        public Replicator(LocalRoom room, Effects effects, Interest interest)
        {
            _room = room;
            _data = room.Data;
            _effects = effects;
            _seating = new Seating(_data);
            _interest = interest;
        }

        // The tick that ends a match changes more than the game's view.
        private bool SendsTick => _effects.IsTick && _data.IsTicking;

        /// <summary>Asks the game for all that <see cref="Send"/> needs, so that nothing is sent if it fails.</summary>
        public void Prepare(LocalLink sender)
        {
            if (SendsTick) _interest?.Update();
            foreach (Member member in _data.Members)
            {
                if (IsTold(member, sender)) _seating.WriteView(member.Seat, member.NextView);
            }
        }

        public void Send(LocalLink sender)
        {
            foreach (Member member in _data.Members)
            {
                if (SendsTick) SendTick(member);
                else if (IsTold(member, sender)) SendRoom(member);
                foreach (Emitted emitted in _effects.Events)
                {
                    if (!emitted.Reaches(member.Seat)) continue;
                    member.Link.BeginPush("event").Raw(emitted.Push, 0, emitted.Push.Length);
                    member.Link.End();
                }
            }
            // A quitter who now watches has just been shown the result, and its client then drops this one.
            if (_effects.MatchEnded) SendResultToQuitters();
            if (_effects.Leaver != null) SendLeft(_effects.Leaver, _effects.LeaveReason);
        }

        public void SendLeft(Member member, string reason) =>
            member.Link.Push("left", new Departure { Room = _room.Id, Reason = reason });

        public Value WholeView(Member member)
        {
            _seating.WriteView(member.Seat, member.NextView);
            return WithGame(RoomFor(member.Seat), member.NextView);
        }

        // In a world, the others learn of an input with the next tick.
        private bool IsTold(Member member, LocalLink sender) => SendsTick || _interest == null || member.Link == sender;

        private void SendResultToQuitters()
        {
            foreach (int seat in _data.SeatsWhere(each => each.HasQuit && each.PlayerLink != null))
            {
                LocalLink link = _data.Seats[seat].PlayerLink;
                // Leaving a drop-in match is no reason to be told of its end later.
                if (_data.Spec.Settings.DropIn && link != _effects.Leaver?.Link) continue;
                var ended = new EndedMatch
                {
                    Room = _room.Id,
                    Game = _data.Spec.Game,
                    MatchId = _data.MatchId,
                    Seat = seat,
                    Result = _data.Result,
                };
                link.Push("result", ended);
            }
        }

        private void SendTick(Member member)
        {
            // Each tick has the whole view, so a client that is behind can miss some.
            if (member.Link.IsBehind) return;
            int parts = member.Seat == null ? 2 : _interest == null ? 4 : 5;
            Writer push = member.Link.BeginPush("tick").List(parts).Integer(_data.Tick).List(1).Append(member.NextView);
            if (member.Seat != null) push.Integer(member.Controls.Acknowledged).Integer(member.Controls.Spare);
            _interest?.WriteChanges(member, push);
            member.Link.End();
            member.SentView.Emptied().Append(member.NextView);
        }

        private void SendRoom(Member member)
        {
            Value room = RoomFor(member.Seat);
            string text = room.ToString();
            if (text == member.SentRoom && member.NextView.HasSameBytes(member.SentView)) return;
            if (member.SentRoom == null) member.Link.Push("view", WithGame(room, member.NextView));
            else member.Link.Push("patch", Value.List(WithGame(room, member.NextView)));
            member.SentRoom = text;
            member.SentView.Emptied().Append(member.NextView);
        }

        private Value WithGame(Value room, Writer view)
        {
            room["tick"] = _data.Tick;
            room["view"] = Codecs.Any.Read(view.ToReader());
            return room;
        }

        private Room RoomFor(int? seat)
        {
            RoomSpec spec = _data.Spec;
            var room = new Room
            {
                Id = _room.Id,
                Game = spec.Game,
                Options = spec.Options.ToValue(),
                Start = "ready",
                TurnMs = spec.TurnMs,
                TickRate = spec.Settings.TickRate,
                Listed = spec.Listed,
                Locked = _room.IsLocked,
                MinSeats = spec.PlayersNeeded,
                Teams = spec.Settings.Teams,
                LateJoin = spec.TakesLateJoins,
                Seat = seat,
                Phase = _data.Phase,
                Match = _data.Matches,
                MatchId = _data.MatchId,
                At = _data.At(seat),
                Result = _data.Result,
                Sheet = _data.Sheet,
                Owner = _data.Owner?.Who.Id,
            };
            if (spec.TurnMs > 0) room.Clocks.AddRange(_data.Seats.Select(_data.DeadlineOf));
            // A world's players are among its entities.
            if (!spec.Settings.IsWorld) room.Seats.AddRange(_data.Seats.Select(Shown));
            foreach (Member member in _data.Members)
            {
                if (member.Seat == null) room.Watchers.Add(member.Who);
                else if (_data.Seats[member.Seat.Value].SitsOut) room.SittingOut.Add(member.Seat.Value);
            }
            return room;
        }

        private static Seat Shown(SeatState state, int seat)
        {
            if (!state.IsTaken) return null;
            Player who = state.Person?.Who ?? RoomData.BotIn(seat);
            return new Seat
            {
                Id = who.Id,
                Name = who.Name,
                Guest = who.Guest,
                Ready = state.Ready || state.Bot != null,
                Online = true,
                Bot = state.Bot,
                Autoplay = state.Autoplay,
            };
        }
    }
}
