using System;
using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>Which entities of a world each player sees. Players are few, so each one searches them all.</summary>
    internal sealed class Interest : IUntypedScene
    {
        private const int MaxEntityBytes = 1024;

        // This keeps a tick within a frame. The entities beyond it wait for a later tick.
        private const int MaxChangesBytes = 1 << 20;

        private readonly RoomData _data;
        private readonly int _sight;
        private readonly Vec?[] _viewpoints;
        private readonly Dictionary<long, Entity> _entities = new Dictionary<long, Entity>();
        private readonly List<long> _gone = new List<long>();
        private readonly Writer _changes = new Writer();

        public Interest(RoomData data)
        {
            _data = data;
            _sight = data.Spec.Settings.Sight;
            _viewpoints = new Vec?[data.Seats.Length];
        }

        public void Update()
        {
            Array.Clear(_viewpoints, 0, _viewpoints.Length);
            _data.Spec.Rules.Show(_data.State, this);
            _gone.Clear();
            foreach (KeyValuePair<long, Entity> entry in _entities)
            {
                Entity entity = entry.Value;
                if (entity.ShownAt != _data.Tick) _gone.Add(entry.Key);
                else if (!entity.Shown.HasSameBytes(entity.Kept)) Keep(entity);
            }
            foreach (long id in _gone) _entities.Remove(id);
        }

        public Writer Show(long id, Vec at)
        {
            if (!_entities.TryGetValue(id, out Entity entity)) _entities[id] = entity = new Entity();
            if (entity.ShownAt == _data.Tick) throw new InvalidOperationException("two entities have one id");
            entity.ShownAt = _data.Tick;
            entity.At = at;
            return entity.Shown.Emptied();
        }

        public void Look(int seat, Vec from)
        {
            if (seat < 0 || seat >= _viewpoints.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(seat), "there is no such seat");
            }
            _viewpoints[seat] = from;
        }

        public bool AreInSight(int seat, int other) =>
            seat == other || (_viewpoints[other] != null && Sees(seat, _viewpoints[other].Value, _sight));

        /// <summary>Writes the fifth part of a member's `tick`.</summary>
        public void WriteChanges(Member member, Writer push)
        {
            int seat = member.Seat.Value;
            Dictionary<long, long> sent = member.SentEntities;
            _changes.Emptied();
            _gone.Clear();
            // An entity leaves further out than it enters, so that one on the edge does not flicker.
            int farthest = _sight + _sight / 8;
            foreach (long id in sent.Keys)
            {
                if (_entities.TryGetValue(id, out Entity entity) && Sees(seat, entity.At, farthest)) continue;
                _gone.Add(id);
                _changes.Integer(id).List(0);
            }
            foreach (long id in _gone) sent.Remove(id);

            int count = _gone.Count;
            foreach (KeyValuePair<long, Entity> entry in _entities)
            {
                Entity entity = entry.Value;
                bool isDue = sent.TryGetValue(entry.Key, out long version)
                    ? version != entity.Version
                    : Sees(seat, entity.At, _sight);
                if (!isDue || _changes.Length > MaxChangesBytes) continue;
                _changes.Integer(entry.Key).List(1).Append(entity.Kept);
                sent[entry.Key] = entity.Version;
                count++;
            }
            push.List(2 * count).Append(_changes);
        }

        private bool Sees(int seat, Vec at, int distance) => _viewpoints[seat]?.IsWithin(at, distance) == true;

        private void Keep(Entity entity)
        {
            if (entity.Shown.Length > MaxEntityBytes) throw new InvalidOperationException("an entity is above 1 KiB");
            entity.Shown.CheckGameData();
            entity.Kept.Emptied().Append(entity.Shown);
            entity.Version = _data.Tick;
        }

        private sealed class Entity
        {
            public readonly Writer Shown = new Writer();
            public readonly Writer Kept = new Writer();
            public Vec At;
            public long ShownAt;

            /// <summary>The tick in which it last changed.</summary>
            public long Version;
        }
    }
}
