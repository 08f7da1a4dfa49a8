using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>Knows which object has been made from each place in a saved state.</summary>
    internal sealed class Restoring
    {
        private readonly Reader _reader;
        private readonly int _origin;
        private readonly Dictionary<int, object> _objects = new Dictionary<int, object>();
        private readonly Queue<Action> _waiting = new Queue<Action>();
        private readonly List<Action> _atEnd = new List<Action>();
        private int _depth;

        public Restoring(Reader reader)
        {
            _reader = reader;
            _origin = reader.Position;
        }

        public T Read<T>(SharedCodec<T> codec)
        {
            if (!Marks.TryRead(_reader, Mark.Reference, out ArraySegment<byte> reference))
            {
                int start = _reader.Position;
                T inPlace = ObjectAt(start, codec);
                if (_reader.Position == start) _reader.Skip();
                return inPlace;
            }
            long place = _origin + Marks.NumberIn(reference.Array, reference.Offset, reference.Count);
            if (place < _origin || place >= reference.Array.Length) throw Expected.Error("a reference to an object");
            int next = _reader.Position;
            T referred = ObjectAt((int)place, codec);
            _reader.Position = next;
            return referred;
        }

        /// <summary>The action runs when every object has its fields.</summary>
        public void AtEnd(Action action) => _atEnd.Add(action);

        public void Finish()
        {
            int end = _reader.Position;
            while (_waiting.Count > 0) _waiting.Dequeue()();
            foreach (Action action in _atEnd) action();
            _reader.Position = end;
        }

        /// <summary>Leaves the reader after the object if it has read it now.</summary>
        private T ObjectAt<T>(int place, SharedCodec<T> codec)
        {
            if (_objects.TryGetValue(place, out object known))
            {
                return known is T ? (T)known : throw Expected.Error("the type of the other field that has this object");
            }
            _reader.Position = place;
            T value = codec.Create(_reader);
            _objects.Add(place, value);
            _reader.Position = place;
            if (_depth < Saving.MaxDepth) Fill(place, codec, value);
            else FillLater(place, codec, value);
            return value;
        }

        private void FillLater<T>(int place, SharedCodec<T> codec, T value) =>
            _waiting.Enqueue(() => Fill(place, codec, value));

        private void Fill<T>(int place, SharedCodec<T> codec, T value)
        {
            _reader.Position = place;
            _depth++;
            codec.Fill(_reader, value);
            _depth--;
        }
    }
}
