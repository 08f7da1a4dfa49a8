using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Parlor
{
    /// <summary>Knows where each object of a state has been written.</summary>
    internal sealed class Saving
    {
        /// <summary>What lies deeper waits in a queue, so that no chain of objects can overflow the stack.</summary>
        public const int MaxDepth = 48;

        private const int NumberSize = 4;
        private const byte LongListHead = 0xdd;

        private readonly Writer _writer;
        private readonly Dictionary<object, int> _offsets = new Dictionary<object, int>(SameObject.Comparer);
        private int _origin;
        private Queue<Action> _waiting;
        private int _depth;
        private int _topValues;

        public Saving(Writer writer)
        {
            _writer = writer;
        }

        public void Begin()
        {
            _offsets.Clear();
            _waiting = null;
            _depth = 0;
            _topValues = 1;
            _origin = _writer.Reserve(1 + NumberSize);
            _writer.Bytes[_origin] = LongListHead;
        }

        public void Write<T>(SharedCodec<T> codec, T value)
        {
            if (_offsets.TryGetValue(value, out int offset)) SetNumber(ReserveReference(), offset);
            else if (_depth < MaxDepth) WriteInPlace(codec, value);
            else WriteLater(codec, value, ReserveReference());
        }

        public void Finish()
        {
            while (_waiting != null && _waiting.Count > 0) _waiting.Dequeue()();
            SetNumber(_origin + 1, _topValues);
        }

        private void WriteInPlace<T>(SharedCodec<T> codec, T value)
        {
            _offsets.Add(value, _writer.Length - _origin);
            _depth++;
            codec.WriteContent(_writer, value);
            _depth--;
        }

        private void WriteLater<T>(SharedCodec<T> codec, T value, int reference)
        {
            _waiting = _waiting ?? new Queue<Action>();
            _waiting.Enqueue(() =>
            {
                if (!_offsets.ContainsKey(value))
                {
                    _topValues++;
                    WriteInPlace(codec, value);
                }
                SetNumber(reference, _offsets[value]);
            });
        }

        private int ReserveReference() => Marks.Write(_writer, Mark.Reference, NumberSize);

        private void SetNumber(int at, int number) => Marks.PutNumber(_writer, at, NumberSize, number);

        private sealed class SameObject : IEqualityComparer<object>
        {
            public static readonly SameObject Comparer = new SameObject();

            bool IEqualityComparer<object>.Equals(object x, object y) => x == y;

            int IEqualityComparer<object>.GetHashCode(object obj) => RuntimeHelpers.GetHashCode(obj);
        }
    }
}
