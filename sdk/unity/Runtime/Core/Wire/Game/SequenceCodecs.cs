using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor
{
    /// <summary>A collection that travels as a list, in the order that `foreach` gives.</summary>
    internal abstract class SequenceCodec<TItems, T> : CopyingCodec<TItems, List<T>>
        where TItems : class, IEnumerable<T>
    {
        private readonly Codec<T> _item;

        protected SequenceCodec(Codec<T> item) : base(new GameListCodec<T>(item))
        {
            _item = item;
        }

        /// <summary>An item's place depends on its fields.</summary>
        protected virtual bool IsHashed => false;

        internal override Codec<TItems> NewSaved() => new SavedSequence(this);

        /// <summary>Gives a collection that <see cref="CopyingCodec{T, TCopy}.CopyIn"/> fills in place.</summary>
        protected virtual TItems Create(int count) => Blank();

        private sealed class SavedSequence : SharedCodec<TItems>
        {
            private readonly SequenceCodec<TItems, T> _sequence;
            private readonly SavedList<T> _list;

            public SavedSequence(SequenceCodec<TItems, T> sequence)
            {
                _sequence = sequence;
                _list = new SavedList<T>(sequence._item.Saved);
            }

            // The runtime hands out one empty array for all, which a restored state would not have.
            internal override bool HasIdentity(TItems value) => !(value is T[] array && array.Length == 0);

            internal override void WriteContent(Writer writer, TItems value)
            {
                if (value is T[] array) _list.WriteContent(writer, array);
                else _list.WriteContent(writer, new List<T>(value));
            }

            internal override TItems Create(Reader reader) => _sequence.Create(Expected.List(reader));

            internal override void Fill(Reader reader, TItems value)
            {
                var items = new List<T>();
                _list.Fill(reader, items);
                if (_sequence.IsHashed) reader.Restoring.AtEnd(() => _sequence.CopyIn(items, value));
                else _sequence.CopyIn(items, value);
            }
        }
    }

    internal sealed class ArrayCodec<T> : SequenceCodec<T[], T>
    {
        public ArrayCodec(Codec<T> item) : base(item)
        {
        }

        protected override T[] Create(int count) => new T[count];

        protected override void CopyOut(T[] value, List<T> copy)
        {
            copy.Clear();
            if (value == null) return;

            // On some runtimes, `AddRange` allocates.
            foreach (T item in value) copy.Add(item);
        }

        protected override T[] CopyIn(List<T> copy, T[] value)
        {
            if (value == null || value.Length != copy.Count) value = new T[copy.Count];
            copy.CopyTo(value);
            return value;
        }
    }

    internal sealed class QueueCodec<T> : SequenceCodec<Queue<T>, T>
    {
        public QueueCodec(Codec<T> item) : base(item)
        {
        }

        protected override void CopyOut(Queue<T> value, List<T> copy)
        {
            copy.Clear();
            if (value == null) return;
            foreach (T item in value) copy.Add(item);
        }

        protected override Queue<T> CopyIn(List<T> copy, Queue<T> value)
        {
            value = value ?? new Queue<T>();
            value.Clear();
            foreach (T item in copy) value.Enqueue(item);
            return value;
        }
    }

    internal sealed class StackCodec<T> : SequenceCodec<Stack<T>, T>
    {
        public StackCodec(Codec<T> item) : base(item)
        {
        }

        protected override void CopyOut(Stack<T> value, List<T> copy)
        {
            copy.Clear();
            if (value == null) return;
            foreach (T item in value) copy.Add(item);
        }

        protected override Stack<T> CopyIn(List<T> copy, Stack<T> value)
        {
            value = value ?? new Stack<T>();
            value.Clear();
            for (int index = copy.Count - 1; index >= 0; index--) value.Push(copy[index]);
            return value;
        }
    }

    internal sealed class OrderedSetCodec<T> : SequenceCodec<OrderedSet<T>, T>
    {
        public OrderedSetCodec(Codec<T> item) : base(item)
        {
        }

        protected override bool IsHashed => true;

        protected override void CopyOut(OrderedSet<T> value, List<T> copy)
        {
            copy.Clear();
            if (value == null) return;
            foreach (T item in value) copy.Add(item);
        }

        protected override OrderedSet<T> CopyIn(List<T> copy, OrderedSet<T> value)
        {
            value = value ?? new OrderedSet<T>();
            value.Clear();
            foreach (T item in copy) value.Add(item);
            return value;
        }
    }
}
