using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Local
{
    /// <summary>Matchmaking without ratings. It waits only while another client could still come.</summary>
    internal sealed class LocalQueue
    {
        private const long StartAfterMs = 3000;

        private readonly Lobby _lobby;
        private readonly List<Waiter> _waiting = new List<Waiter>();

        public LocalQueue(Lobby lobby)
        {
            _lobby = lobby;
        }

        public bool Has(LocalLink link) => _waiting.Exists(waiter => waiter.Link == link);

        public bool Remove(LocalLink link) => _waiting.RemoveAll(waiter => waiter.Link == link) > 0;

        public Ticket Join(LocalLink link, Arguments args)
        {
            RoomSpec spec = _lobby.SpecOf(args, isForQueue: true);
            if (!spec.HasMatches)
            {
                throw new LocalRefusal("no_queue", "this game has no matches; use room.join_or_create");
            }
            bool wantsBots = args.Bool("bots", false) && spec.HasBot;
            _waiting.Add(new Waiter { Link = link, Spec = spec, Args = args.Map("args"), WantsBots = wantsBots });
            return new Ticket { BotsAfterMs = wantsBots ? 0 : (long?)null };
        }

        public void Leave(LocalLink link)
        {
            if (link.Room != null) throw LocalRefusal.AlreadyInRoom();
            if (Remove(link)) link.Push("unqueued", new Value { { "reason", "left" } });
        }

        public void Advance(long elapsedMs, List<LocalLink> links)
        {
            if (_waiting.Count > 0) Match(elapsedMs, links);
        }

        /// <summary>The fewest players that make a match with these people, in even teams.</summary>
        private static int SizeFor(RoomSpec spec, int people)
        {
            int teams = Math.Max(spec.Settings.Teams, 1);
            int least = Math.Max(people, Math.Max(spec.PlayersNeeded, 2));
            return Math.Min((least + teams - 1) / teams * teams, spec.Seats);
        }

        private void Match(long elapsedMs, List<LocalLink> links)
        {
            bool othersMayCome = links.Exists(link => link.Room == null && !Has(link));
            foreach (Waiter first in _waiting.ToList())
            {
                if (!_waiting.Contains(first)) continue;
                first.WaitedMs += elapsedMs;
                RoomSpec spec = first.Spec;
                List<Waiter> group = _waiting.Where(other => other.Spec.IsSameKind(spec)).Take(spec.Seats).ToList();
                int size = SizeFor(spec, group.Count);
                bool isDue = !othersMayCome || group.TrueForAll(waiter => waiter.WantsBots);
                bool starts = size > group.Count
                    ? spec.HasBot && isDue
                    : size == spec.Seats || isDue || first.WaitedMs >= StartAfterMs;
                if (starts) Start(spec, group, size);
            }
        }

        private void Start(RoomSpec spec, List<Waiter> group, int size)
        {
            // A player whose seat is refused goes alone, and the others wait on.
            List<Waiter> affected = group;
            try
            {
                var data = new byte[size][];
                for (int seat = 0; seat < group.Count; seat++)
                {
                    affected = group.GetRange(seat, 1);
                    data[seat] = spec.DataFor(seat, group[seat].Link.Who, false, group[seat].Args);
                }
                affected = group;
                for (int seat = group.Count; seat < size; seat++)
                {
                    data[seat] = spec.DataFor(seat, RoomData.BotIn(seat), true, new Value());
                }
                _lobby.Open(spec).Apply(null, room => room.SeatGroup(group.ConvertAll(waiter => waiter.Link), data));
            }
            catch (Exception error)
            {
                WireRefusal refusal = affected[0].Link.RefusalFor(error);
                var unqueued = new Value { { "reason", refusal.Code }, { "message", refusal.Message } };
                foreach (Waiter waiter in affected) waiter.Link.Push("unqueued", unqueued);
            }
            _waiting.RemoveAll(affected.Contains);
        }

        private sealed class Waiter
        {
            public LocalLink Link;
            public RoomSpec Spec;
            public Value Args;
            public bool WantsBots;
            public long WaitedMs;
        }
    }
}
