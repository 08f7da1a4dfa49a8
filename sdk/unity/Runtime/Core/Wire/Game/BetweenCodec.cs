namespace Parlor
{
    /// <summary>Adds a range to the check of a number, or of all the numbers in a list or a vector.</summary>
    internal sealed class BetweenCodec<T> : Codec<T>
    {
        private readonly Codec<T> _inner;
        private readonly long _min;
        private readonly long _max;

        public BetweenCodec(Codec<T> inner, long min, long max)
        {
            _inner = inner;
            _min = min;
            _max = max;
        }

        internal override bool IsOptional => _inner.IsOptional;

        internal override T Blank() => _inner.Blank();

        internal override Codec<T> NewSaved() => _inner.Saved;

        internal override void Write(Writer writer, T value) => _inner.Write(writer, value);

        internal override void Read(Reader reader, ref T value) => _inner.Read(reader, ref value);

        internal override void Patch(Reader reader, ref T value) => _inner.Patch(reader, ref value);

        internal override void Update(Baseline source, ref T value) => _inner.Update(source, ref value);

        internal override void Check(Reader reader, Missing missing)
        {
            int start = reader.Position;
            for (long values = 1; values > 0; values--)
            {
                switch (reader.Next)
                {
                    case ValueKind.List: values += reader.ReadList(); break;
                    case ValueKind.Map: values += 2L * reader.ReadMap(); break;
                    case ValueKind.Integer: case ValueKind.Real: CheckNumber(reader); break;
                    default: reader.Skip(); break;
                }
            }
            reader.Position = start;
            _inner.Check(reader, missing);
        }

        private void CheckNumber(Reader reader)
        {
            if (reader.Next == ValueKind.Real)
            {
                double real = reader.ReadDouble();
                if (real >= _min && real <= _max) return;
            }
            else if (!reader.IsAboveLong())
            {
                long integer = reader.ReadLong();
                if (integer >= _min && integer <= _max) return;
            }
            throw Expected.Range(_min, _max);
        }
    }
}
