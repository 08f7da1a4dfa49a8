namespace Parlor
{
    /// <summary>The saved form of a reference type: it may be null, in several places, or inside itself.</summary>
    internal abstract class SharedCodec<T> : Codec<T>
    {
        internal sealed override void Write(Writer writer, T value)
        {
            if (value == null) writer.Null();
            else if (HasIdentity(value)) writer.Saving.Write(this, value);
            else WriteContent(writer, value);
        }

        internal sealed override void Read(Reader reader, ref T value) =>
            value = reader.TryNull() ? default(T) : reader.Restoring.Read(this);

        /// <summary>It matters whether two places have the same object.</summary>
        internal virtual bool HasIdentity(T value) => true;

        internal abstract void WriteContent(Writer writer, T value);

        /// <summary>Makes the object without its contents, which may refer to it. It may move the reader.</summary>
        internal abstract T Create(Reader reader);

        /// <summary>Reads from where <see cref="Create"/> began to the end of the value.</summary>
        internal abstract void Fill(Reader reader, T value);
    }
}
