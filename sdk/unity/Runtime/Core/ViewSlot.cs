namespace Parlor
{
    /// <summary>Holds a game's view, whose type the room does not know.</summary>
    internal abstract class ViewSlot
    {
        public static readonly Codec<ViewSlot> Codec = new SlotCodec();

        public abstract Value ToValue();

        public abstract void Patch(Reader reader);

        public abstract void Update(Baseline source);

        protected abstract void Read(Reader reader);

        private sealed class SlotCodec : Codec<ViewSlot>
        {
            internal override void Write(Writer writer, ViewSlot value) => Codecs.Any.Write(writer, value.ToValue());

            internal override void Read(Reader reader, ref ViewSlot value) => value.Read(reader);

            internal override void Patch(Reader reader, ref ViewSlot value) => value.Patch(reader);
        }
    }

    internal sealed class ViewSlot<T> : ViewSlot
    {
        private readonly Codec<T> _codec;
        private T _view;

        public ViewSlot(Codec<T> codec, T view)
        {
            _codec = codec;
            _view = view;
        }

        public T View => _view;

        public override Value ToValue() => _codec.ToValue(_view);

        public override void Patch(Reader reader) => _codec.Patch(reader, ref _view);

        public override void Update(Baseline source) => _codec.Update(source, ref _view);

        protected override void Read(Reader reader) => _codec.Read(reader, ref _view);
    }
}
