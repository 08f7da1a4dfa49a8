using System;

namespace Parlor
{
    /// <summary>One value that is MessagePack already.</summary>
    internal sealed class RawCodec : Codec<ArraySegment<byte>>
    {
        public static readonly Codec<ArraySegment<byte>> Instance = new RawCodec();

        internal override void Write(Writer writer, ArraySegment<byte> value) =>
            writer.Raw(value.Array, value.Offset, value.Count);

        internal override void Read(Reader reader, ref ArraySegment<byte> value)
        {
            ArraySegment<byte> inPlace = reader.ReadValueInPlace();
            value = new ArraySegment<byte>(new byte[inPlace.Count]);
            Buffer.BlockCopy(inPlace.Array, inPlace.Offset, value.Array, 0, inPlace.Count);
        }
    }
}
