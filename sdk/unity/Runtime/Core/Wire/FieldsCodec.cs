using System;

namespace Parlor
{
    internal sealed class FieldsCodec<T> : Codec<T> where T : IFields
    {
        private readonly Func<T> _create;
        private readonly bool _packed;
        private readonly bool _omitsNulls;

        /// <summary>A struct has no `create`.</summary>
        public FieldsCodec(Func<T> create, bool packed, bool omitsNulls)
        {
            _create = create;
            _packed = packed;
            _omitsNulls = omitsNulls;
        }

        internal override T Blank() => _create == null ? default(T) : _create();

        internal override void Write(Writer writer, T value)
        {
            if (IsMissing(value)) value = _create();
            Fields.Write(writer, ref value, _packed);
        }

        internal override void Read(Reader reader, ref T value)
        {
            // An object that is used again would keep the old value of a field that is now left out.
            if (IsMissing(value) || _omitsNulls) value = _create();
            Fields.Read(reader, ref value, _packed, false, _packed ? reader.ReadList() : reader.ReadMap());
        }

        internal override void PatchMap(Reader reader, ref T value)
        {
            if (_packed || IsMissing(value)) throw BadPatch();
            Fields.Read(reader, ref value, false, true, reader.ReadMap());
        }

        internal override void PatchList(Reader reader, ref T value, int length, int changes)
        {
            if (!_packed || IsMissing(value)) throw BadPatch();
            Fields.Read(reader, ref value, true, true, changes);
        }

        internal override void Update(Baseline source, ref T value)
        {
            bool inPlace = source.IsChanged(CompactKind.Record) && source.Type.IsPacked == _packed && !IsMissing(value);
            if (inPlace) Fields.Update(source, ref value);
            else base.Update(source, ref value);
        }

        // In this order, so that no runtime boxes a struct to compare it.
        private bool IsMissing(T value) => _create != null && value == null;
    }
}
