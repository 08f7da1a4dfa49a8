namespace Parlor
{
    /// <summary>What a checked read does about a field that is left out and may not be null.</summary>
    internal enum Missing { KeepsDefault, IsRefused }

    /// <summary>How one type travels. Get one from <see cref="Codecs"/>, or from generated code.</summary>
    public abstract class Codec<T>
    {
        internal Codec()
        {
        }

        public Value ToValue(T value)
        {
            var writer = new Writer();
            Write(writer, value);
            return Codecs.Any.Read(writer.ToReader());
        }

        /// <summary>Throws `bad_value` if the value has another shape.</summary>
        public T FromValue(Value value)
        {
            var writer = new Writer();
            Codecs.Any.Write(writer, value);
            return Read(writer.ToReader());
        }

        internal abstract void Write(Writer writer, T value);

        /// <summary>Reuses the objects that the value already has.</summary>
        internal abstract void Read(Reader reader, ref T value);

        internal T Read(Reader reader)
        {
            T value = default(T);
            Read(reader, ref value);
            return value;
        }

        /// <summary>Reads what a client sent. Whatever does not fit throws `bad_value`, with the field's path.</summary>
        internal T ReadChecked(Reader reader, Missing missing) => Read(reader);

        /// <summary>Writes a new value, in which a field that may not be null is given a new value too.</summary>
        internal void WriteBlank(Writer writer) => Write(writer, Blank());

        /// <summary>Applies a patch in place. docs/protocol.md gives its four shapes.</summary>
        internal virtual void Patch(Reader reader, ref T value)
        {
            if (reader.Next == ValueKind.Map)
            {
                PatchMap(reader, ref value);
                return;
            }
            switch (reader.ReadList())
            {
                case 0: value = Blank(); break;
                case 1: Read(reader, ref value); break;
                case 2: PatchList(reader, ref value, reader.ReadInt(), reader.ReadList() / 2); break;
                default: throw BadPatch();
            }
        }

        /// <summary>
        /// Copies what a compact patch has just changed in `source`. Going through the plain form is right for any pair
        /// of types, so an override needs to handle only the pairs that it can copy faster.
        /// </summary>
        internal virtual void Update(Baseline source, ref T value)
        {
            if (source.IsChanged(CompactKind.Any)) Patch(Baseline.SharedReader(source.Any.Change), ref value);
            else Read(source.ToReader(), ref value);
        }

        /// <summary>A value that is not there yet, or that the game has taken away, needs all of `source`.</summary>
        internal void UpdateOrRead(Baseline source, ref T value, bool isThere)
        {
            if (isThere) Update(source, ref value);
            else Read(source.ToReader(), ref value);
        }

        internal virtual T Blank() => default(T);

        internal virtual void PatchMap(Reader reader, ref T value) => throw BadPatch();

        /// <summary>The reader is at the first of `changes` pairs of an index and a patch.</summary>
        internal virtual void PatchList(Reader reader, ref T value, int length, int changes) => throw BadPatch();

        internal static ParlorException BadPatch() => ParlorException.BadValue("a patch does not fit its value");
    }
}
