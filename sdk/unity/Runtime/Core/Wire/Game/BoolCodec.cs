namespace Parlor
{
    internal sealed class BoolCodec : Codec<bool>
    {
        internal override void Write(Writer writer, bool value) => writer.Bool(value);

        internal override void Read(Reader reader, ref bool value) =>
            value = reader.Next == ValueKind.Bool ? reader.ReadBool() : throw Expected.Error("true or false");
    }
}
