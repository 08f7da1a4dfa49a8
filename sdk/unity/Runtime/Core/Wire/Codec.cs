namespace Parlor
{
    /// <summary>What a checked read does about a field that is left out and may not be null.</summary>
    internal enum Missing { KeepsDefault, IsRefused }

    /// <summary>How one type travels. Get one from <see cref="Codecs"/>, or from generated code.</summary>
    public abstract class Codec<T>
    {
        private Codec<T> _saved;

        internal Codec()
        {
        }

        /// <summary>A field of this type may be null, and so may be left out.</summary>
        internal virtual bool IsOptional => false;

        /// <summary>How this type is kept inside a saved state.</summary>
        internal Codec<T> Saved => _saved ?? (_saved = NewSaved());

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

        /// <summary>Reads what a client sent. What does not fit throws `bad_value`, with the field's path.</summary>
        internal T ReadChecked(Reader reader, Missing missing)
        {
            int start = reader.Position;
            Check(reader, missing);
            reader.Position = start;
            T value = Read(reader);
            if (missing == Missing.IsRefused) return value;
            var complete = new Writer();
            WriteWithBlanks(complete, value);
            return Read(complete.ToReader());
        }

        /// <summary>Steps over a client's value, and throws `bad_value` unless all of it fits this type.</summary>
        internal virtual void Check(Reader reader, Missing missing) => Read(reader);

        /// <summary>Writes a new value, in which a field that may not be null is given a new value too.</summary>
        internal void WriteBlank(Writer writer) => WriteWithBlanks(writer, Blank());

        /// <summary>Writes a new object in place of each null that is not allowed.</summary>
        internal void WriteWithBlanks(Writer writer, T value)
        {
            writer.FillsBlanks = true;
            try
            {
                Write(writer, value);
            }
            finally
            {
                writer.FillsBlanks = false;
            }
        }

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

        /// <summary>Only a type whose form on the wire loses something needs another form in a saved state.</summary>
        internal virtual Codec<T> NewSaved() => this;

        internal virtual void PatchMap(Reader reader, ref T value) => throw BadPatch();

        /// <summary>The reader is at the first of `changes` pairs of an index and a patch.</summary>
        internal virtual void PatchList(Reader reader, ref T value, int length, int changes) => throw BadPatch();

        internal static ParlorException BadPatch() => ParlorException.BadValue("a patch does not fit its value");
    }
}
