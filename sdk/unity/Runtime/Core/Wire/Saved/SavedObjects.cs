namespace Parlor
{
    /// <summary>The first entry of a class that has a base or subclasses.</summary>
    internal static class ClassName
    {
        private const string Key = "$class";

        public static void Write(Writer writer, string name) => writer.Text(Key).Text(name);

        /// <summary>Null if the object was saved without one.</summary>
        public static string Read(Reader reader) =>
            Expected.Map(reader) > 0 && reader.TryText(Key) ? reader.ReadText() : null;

        public static ParlorException Unknown(string name) =>
            ParlorException.BadValue(name == null ? "its class is now abstract" : $"it cannot be a {name} any more");
    }

    internal sealed class SavedStruct<T> : Codec<T>
    {
        private readonly ObjectCodec<T> _codec;

        public SavedStruct(ObjectCodec<T> codec)
        {
            _codec = codec;
        }

        internal override void Write(Writer writer, T value) => _codec.Save(writer, value);

        internal override void Read(Reader reader, ref T value) => value = _codec.Restore(reader, _codec.Blank());
    }

    internal sealed class SavedClass<T> : SharedCodec<T>
    {
        private readonly ObjectCodec<T> _codec;

        public SavedClass(ObjectCodec<T> codec)
        {
            _codec = codec;
        }

        internal override void WriteContent(Writer writer, T value) => _codec.Save(writer, value);

        internal override T Create(Reader reader)
        {
            string name = ClassName.Read(reader);
            return name == null || name == _codec.Name ? _codec.Blank() : throw ClassName.Unknown(name);
        }

        internal override void Fill(Reader reader, T value) => _codec.Restore(reader, value);
    }

    internal sealed class SavedSubclass<T> : SharedCodec<T> where T : class
    {
        private readonly SubclassCodec<T> _codec;

        public SavedSubclass(SubclassCodec<T> codec)
        {
            _codec = codec;
        }

        internal override void WriteContent(Writer writer, T value) => _codec.ChoiceOf(value).Save(writer, value);

        internal override T Create(Reader reader)
        {
            string name = ClassName.Read(reader);
            return (_codec.ChoiceNamed(name) ?? throw ClassName.Unknown(name)).Blank();
        }

        internal override void Fill(Reader reader, T value) => _codec.ChoiceOf(value).Restore(reader, value);
    }
}
