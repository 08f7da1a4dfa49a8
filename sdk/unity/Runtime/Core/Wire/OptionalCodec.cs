namespace Parlor
{
    internal sealed class OptionalCodec<T> : Codec<T> where T : class
    {
        private readonly Codec<T> _present;

        public OptionalCodec(Codec<T> present)
        {
            _present = present;
        }

        internal override bool IsOptional => true;

        internal override Codec<T> NewSaved() => _present.Saved;

        internal override void Check(Reader reader, Missing missing)
        {
            if (!reader.TryNull()) _present.Check(reader, missing);
        }

        internal override void Write(Writer writer, T value)
        {
            if (value == null) writer.Null();
            else _present.Write(writer, value);
        }

        internal override void Read(Reader reader, ref T value)
        {
            if (reader.TryNull()) value = null;
            else _present.Read(reader, ref value);
        }

        internal override void PatchMap(Reader reader, ref T value) => _present.PatchMap(reader, ref value);

        internal override void PatchList(Reader reader, ref T value, int length, int changes) =>
            _present.PatchList(reader, ref value, length, changes);

        internal override void Update(Baseline source, ref T value)
        {
            if (source.Type == null) value = null;
            else _present.UpdateOrRead(source, ref value, value != null);
        }
    }

    internal sealed class NullableCodec<T> : Codec<T?> where T : struct
    {
        private readonly Codec<T> _present;

        public NullableCodec(Codec<T> present)
        {
            _present = present;
        }

        internal override bool IsOptional => true;

        internal override Codec<T?> NewSaved() => new NullableCodec<T>(_present.Saved);

        internal override void Check(Reader reader, Missing missing)
        {
            if (!reader.TryNull()) _present.Check(reader, missing);
        }

        internal override void Write(Writer writer, T? value)
        {
            if (value.HasValue) _present.Write(writer, value.Value);
            else writer.Null();
        }

        internal override void Read(Reader reader, ref T? value)
        {
            if (reader.TryNull())
            {
                value = null;
                return;
            }
            T present = value.GetValueOrDefault();
            _present.Read(reader, ref present);
            value = present;
        }

        internal override void PatchMap(Reader reader, ref T? value)
        {
            T present = value ?? throw BadPatch();
            _present.PatchMap(reader, ref present);
            value = present;
        }

        internal override void PatchList(Reader reader, ref T? value, int length, int changes)
        {
            T present = value ?? throw BadPatch();
            _present.PatchList(reader, ref present, length, changes);
            value = present;
        }

        internal override void Update(Baseline source, ref T? value)
        {
            if (source.Type == null)
            {
                value = null;
                return;
            }
            T present = value.GetValueOrDefault();
            _present.UpdateOrRead(source, ref present, value.HasValue);
            value = present;
        }
    }
}
