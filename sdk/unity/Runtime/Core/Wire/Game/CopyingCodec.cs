using System.Threading;

namespace Parlor
{
    /// <summary>
    /// A collection that travels as another kind does. Its items are copied into one of that kind, and back after a
    /// change. That one is used again, so a tick allocates nothing.
    /// </summary>
    internal abstract class CopyingCodec<T, TCopy> : Codec<T> where T : class where TCopy : class
    {
        private readonly Codec<TCopy> _inner;
        private TCopy _spare;

        protected CopyingCodec(Codec<TCopy> inner)
        {
            _inner = inner;
        }

        internal override T Blank() => CopyIn(_inner.Blank(), null);

        internal override void Check(Reader reader, Missing missing) => _inner.Check(reader, missing);

        internal override void Write(Writer writer, T value)
        {
            TCopy copy = Borrow(value);
            _inner.Write(writer, copy);
            Volatile.Write(ref _spare, copy);
        }

        internal override void Read(Reader reader, ref T value)
        {
            TCopy copy = Borrow(value);
            _inner.Read(reader, ref copy);
            Return(copy, ref value);
        }

        internal override void PatchMap(Reader reader, ref T value)
        {
            TCopy copy = Borrow(value);
            _inner.PatchMap(reader, ref copy);
            Return(copy, ref value);
        }

        internal override void PatchList(Reader reader, ref T value, int length, int changes)
        {
            TCopy copy = Borrow(value);
            _inner.PatchList(reader, ref copy, length, changes);
            Return(copy, ref value);
        }

        internal override void Update(Baseline source, ref T value)
        {
            TCopy copy = Borrow(value);
            _inner.Update(source, ref copy);
            Return(copy, ref value);
        }

        /// <summary>Replaces the items of `copy`. The value may be null.</summary>
        protected abstract void CopyOut(T value, TCopy copy);

        /// <summary>Replaces the items, and gives the value. It is new if it was null or had another size.</summary>
        protected abstract T CopyIn(TCopy copy, T value);

        // Another thread may have the spare one, or an outer value of the same type.
        private TCopy Borrow(T value)
        {
            TCopy copy = Interlocked.Exchange(ref _spare, null) ?? _inner.Blank();
            CopyOut(value, copy);
            return copy;
        }

        private void Return(TCopy copy, ref T value)
        {
            value = CopyIn(copy, value);
            Volatile.Write(ref _spare, copy);
        }
    }
}
