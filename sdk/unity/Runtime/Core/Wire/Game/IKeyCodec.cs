namespace Parlor
{
    /// <summary>A type that can be the key of a map. On the wire, every key is text.</summary>
    internal interface IKeyCodec<T>
    {
        void WriteKey(Writer writer, T key);

        /// <summary>Steps over the key, even if it does not fit.</summary>
        bool TryReadKey(Reader reader, out T key);
    }
}
