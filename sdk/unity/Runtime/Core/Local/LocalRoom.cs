using System;
using System.Linq;

namespace Parlor.Local
{
    /// <summary>Runs a room's inputs one at a time. Each takes effect whole, or not at all if the game fails.</summary>
    internal sealed class LocalRoom
    {
        private readonly Effects _effects = new Effects();
        private readonly RoomChanger _changer;
        private readonly Replicator _replicator;
        private readonly IPacer _pacer;

        // The room and its game's state as the last input left them.
        private readonly RoomData _savedData;
        private Writer _savedState = new Writer();
        private Writer _nextState = new Writer();

        private long _time;
        private bool _owesTime;

        public LocalRoom(LocalServer server, RoomSpec spec, string id, SeededRandom random)
        {
            Id = id;
            Data = new RoomData(spec, random.Fork());
            _savedData = new RoomData(spec, random.Fork());
            _savedData.CopyFrom(Data);
            _changer = new RoomChanger(Data, _effects);
            var interest = spec.Settings.IsWorld ? new Interest(Data) : null;
            _replicator = new Replicator(this, _effects, interest);
            Talk = new RoomTalk(Data, interest);
            var bots = new Bots(server, Data, random);
            _pacer = spec.Settings.HasTicks ? (IPacer)new TickPacer(this, bots) : new TurnPacer(this, bots);
        }

        public string Id { get; }

        public RoomData Data { get; }

        public RoomSpec Spec => Data.Spec;

        public RoomTalk Talk { get; }

        /// <summary>An empty one is none.</summary>
        public string Password { get; set; } = "";

        public bool IsLocked => Password.Length > 0;

        /// <summary>A running world stays open without members, and sleeps.</summary>
        public bool IsClosed => Data.Members.Count == 0 && !(Spec.Settings.IsWorld && Data.IsPlaying);

        /// <summary>Whether `room.join_or_create` may lead that player here.</summary>
        public bool TakesStranger(Player who) =>
            Spec.Listed && !IsLocked && Data.PeopleSeated > 0 && Data.FreeSeats > 0 &&
            (Spec.HasOwner || !Data.IsPlaying) && !Data.Kicked.Contains(who.Id) && !Data.IsCovered(who);

        public Value ViewFor(LocalLink link) => _replicator.WholeView(Data.MemberOf(link));

        public Entry Admit(LocalLink link, Action<RoomChanger> join)
        {
            bool wakes = Data.Members.Count == 0 && Data.IsPlaying;
            Apply(link, join);
            var entry = new Entry { Room = Id, Seat = Data.MemberOf(link).Seat };
            if (wakes) CloseIfItFails(() => Apply(null, room => room.Resume()));
            return entry;
        }

        public void Request(LocalLink sender, Action<RoomChanger, Member> change) =>
            Apply(sender, room => change(room, Data.MemberOf(sender)));

        public void Disconnect(LocalLink link) =>
            CloseIfItFails(() => Request(link, (room, member) => room.Remove(member, "left")));

        public void TakeControl(LocalLink sender, Reader control)
        {
            if (!Spec.Settings.HasTicks) throw new LocalRefusal("no_controls", "this game has no ticks");
            Member member = Data.MemberOf(sender);
            if (member.Seat == null) throw LocalRefusal.NotSeated();
            // Controls that were on their way when the ticks stopped are nobody's mistake.
            if (Data.IsTicking) member.Controls.Add(control, Spec);
        }

        /// <summary>What it throws has changed nothing. `sender` is null for the room's own inputs.</summary>
        public void Apply(LocalLink sender, Action<RoomChanger> change)
        {
            if (!Data.IsTicking) Data.Time = _time;
            _effects.Clear();
            try
            {
                change(_changer);
                _replicator.Prepare(sender);
                if (Data.State != null) Spec.Rules.Save(Data.State, _nextState.Emptied());
            }
            catch (Exception error) when (!(error is LocalRefusal))
            {
                CloseIfItFails(Undo);
                throw;
            }
            Commit(sender);
        }

        /// <summary>Runs what falls due, each at its own time, so that the frame rate changes no match.</summary>
        public void Advance(long elapsedMs, bool wasPaused)
        {
            if (Data.Members.Count == 0) return;
            long until = _time + elapsedMs;
            // This comes first, so that handlers of the pushes below read the right time.
            if (_owesTime || wasPaused) SendTime(until);
            _owesTime = false;
            try
            {
                for (long due = _pacer.NextDue(); due <= until && !IsClosed; due = _pacer.NextDue())
                {
                    _time = Math.Max(_time, due);
                    _pacer.Run(_time);
                }
            }
            catch (Exception error)
            {
                Close(error);
            }
            _time = until;
        }

        /// <summary>One report is enough, since the clients of one server share a console.</summary>
        public void Report(Exception error) =>
            Data.Members.Select(member => member.Link).FirstOrDefault(link => !link.IsClosed)?.Report(error);

        private void Commit(LocalLink sender)
        {
            _savedData.CopyFrom(Data);
            Writer saved = _nextState;
            _nextState = _savedState;
            _savedState = saved;

            if (_effects.Character != null) _effects.Character.Data = _effects.CharacterData;
            if (_effects.Leaver != null) _effects.Leaver.Link.Room = null;
            foreach (Member member in Data.Members)
            {
                if (_effects.MatchStarted) member.Controls.Clear();
                if (member.Link.Room == this) continue;
                member.Link.Room = this;
                _owesTime = true;
                SendTime(_time);
            }
            _replicator.Send(sender);
        }

        private void Undo()
        {
            Data.CopyFrom(_savedData);
            if (Data.State != null) Data.State = Spec.Rules.Restore(_savedState.ToReader());
        }

        private void SendTime(long time)
        {
            if (Spec.TurnMs == 0) return;
            foreach (Member member in Data.Members) member.Link.Push("time", time);
        }

        // A client's input can be refused. What the room has to do by itself cannot be.
        private void CloseIfItFails(Action work)
        {
            try
            {
                work();
            }
            catch (Exception error)
            {
                Close(error);
            }
        }

        private void Close(Exception cause)
        {
            Report(cause);
            foreach (Member member in Data.Members)
            {
                member.Link.Room = null;
                _replicator.SendLeft(member, "game_error");
            }
            Data.Members.Clear();
            Data.Phase = Phase.Over;
        }
    }
}
