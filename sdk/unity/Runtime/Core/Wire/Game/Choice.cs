using System;

namespace Parlor
{
    /// <summary>One class of a variant. Only generated code uses it.</summary>
    public abstract class Choice<T> : Codec<T> where T : class
    {
        internal Choice(string tag, string name, Type type)
        {
            Tag = tag;
            Name = name;
            Type = type;
        }

        internal string Tag { get; }

        internal string Name { get; }

        internal Type Type { get; }

        /// <summary>Whether the value is of this class, or of one that derives from it.</summary>
        internal abstract bool Holds(T value);

        internal abstract void Save(Writer writer, T value);

        internal abstract void Restore(Reader reader, T value);
    }

    internal sealed class Choice<T, TSubclass> : Choice<T> where T : class where TSubclass : class, T
    {
        private readonly ObjectCodec<TSubclass> _codec;

        public Choice(string tag, ObjectCodec<TSubclass> codec) : base(tag, codec.Name, typeof(TSubclass))
        {
            _codec = codec;
        }

        internal override bool Holds(T value) => value is TSubclass;

        internal override T Blank() => _codec.Blank();

        internal override void Check(Reader reader, Missing missing) => _codec.Check(reader, missing);

        internal override void Write(Writer writer, T value) => _codec.WriteWithTag(writer, Tag, (TSubclass)value);

        internal override void Read(Reader reader, ref T value)
        {
            var same = (TSubclass)value;
            _codec.Read(reader, ref same);
            value = same;
        }

        internal override void PatchMap(Reader reader, ref T value)
        {
            var same = (TSubclass)value;
            _codec.PatchMap(reader, ref same);
        }

        internal override void Update(Baseline source, ref T value)
        {
            var same = (TSubclass)value;
            _codec.Update(source, ref same);
        }

        internal override void Save(Writer writer, T value) => _codec.Save(writer, (TSubclass)value);

        internal override void Restore(Reader reader, T value) => _codec.Restore(reader, (TSubclass)value);
    }
}
