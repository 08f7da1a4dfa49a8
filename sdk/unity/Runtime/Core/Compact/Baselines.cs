using System.Collections.Generic;

namespace Parlor
{
    /// <summary>What compact ticks build on from one whole view to the next: its types, and the baselines.</summary>
    internal sealed class Baselines
    {
        private readonly CompactReader _reader = new CompactReader();
        private readonly SizeBudget _budget = new SizeBudget();
        private readonly Baseline _view = new Baseline();
        private readonly Dictionary<long, Baseline> _entities = new Dictionary<long, Baseline>();
        private readonly Stack<Baseline> _unusedEntities = new Stack<Baseline>();
        private readonly CompactDecoder _compact;
        private readonly PlainDecoder _plain;
        private readonly CompactType _viewType;
        private readonly CompactType _entityType;
        private readonly bool _isCumulative;

        /// <summary>The reader is at a view's `types`.</summary>
        private Baselines(Reader reader)
        {
            int start = reader.Position;
            _isCumulative = reader.FindKey("cumulative") && reader.ReadBool();
            _compact = new CompactDecoder(_reader, _budget, _isCumulative);
            _plain = new PlainDecoder(_budget);
            reader.Position = start;
            if (!reader.FindKey("view")) throw ParlorException.BadValue("the types of a view lack the key `view`");
            _viewType = CompactType.Read(reader);
            reader.Position = start;
            if (reader.FindKey("entity")) _entityType = CompactType.Read(reader);
        }

        private enum EntityAction { Leave, Whole, Change }

        /// <summary>The reader is at a whole room. Null if that has no types, and so plain ticks.</summary>
        public static Baselines Read(Reader reader)
        {
            int start = reader.Position;
            if (!reader.FindKey("types")) return null;
            var baselines = new Baselines(reader);
            reader.Position = start;
            baselines.ReadView(reader);
            return baselines;
        }

        /// <summary>The reader is at a plain patch to the room.</summary>
        public void PatchRoom(Reader reader)
        {
            _budget.Reset();
            if (reader.Next != ValueKind.Map)
            {
                if (reader.ReadList() == 1) ReadView(reader);
            }
            else if (reader.FindKey("view"))
            {
                _plain.Patch(reader, _viewType, _view);
            }
        }

        /// <summary>The reader is at a tick's compact `PATCH`.</summary>
        public void PatchView(Reader reader, ViewSlot view)
        {
            _budget.Reset();
            _reader.Open(reader.ReadBytesInPlace());
            if (_reader.IsAtEnd) return;
            _compact.ApplyChange(_viewType, _view);
            if (!_reader.IsAtEnd) throw CompactReader.Malformed("there are bytes after its end");
            view.Update(_view);
        }

        /// <summary>The reader is at the same tick's compact `ENTITIES`.</summary>
        public void PatchEntities(Reader reader, IEntitySet entities)
        {
            _reader.Open(reader.ReadBytesInPlace());
            while (!_reader.IsAtEnd)
            {
                if (_entityType == null) throw CompactReader.Malformed("it has entities, and the view gave no type");
                ulong head = _reader.ReadVarint();
                if (head / 4 > uint.MaxValue) throw CompactReader.Malformed("an entity's id is too large");
                PatchEntity((long)(head / 4), (EntityAction)(head % 4), entities);
            }
            entities.Publish();
        }

        private void ReadView(Reader reader)
        {
            if (reader.FindKey("view")) _plain.Read(reader, _viewType, _view);
        }

        private void PatchEntity(long id, EntityAction action, IEntitySet entities)
        {
            bool isNew = !_entities.TryGetValue(id, out Baseline entity);
            if (isNew)
            {
                if (action == EntityAction.Leave && _isCumulative) return;
                if (action != EntityAction.Whole) throw CompactReader.Malformed("an entity is not in sight");
                _budget.AddValue();
                entity = _entities[id] = _unusedEntities.Count > 0 ? _unusedEntities.Pop() : new Baseline();
            }
            switch (action)
            {
                case EntityAction.Leave:
                    _entities.Remove(id);
                    _unusedEntities.Push(entity);
                    entities.Remove(id);
                    return;
                case EntityAction.Whole: _compact.ApplyWhole(_entityType, entity); break;
                case EntityAction.Change: _compact.ApplyChange(_entityType, entity); break;
                default: throw CompactReader.Malformed("an entity has an unknown action");
            }

            // Cumulative ticks repeat a change until it is acknowledged, but the game should hear of it once.
            if (isNew || !_isCumulative || _compact.MayHaveChanged) entities.Update(id, entity);
        }
    }
}
