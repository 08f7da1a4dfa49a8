using System;

namespace Parlor
{
    internal sealed class StringCodec : Codec<string>, IKeyCodec<string>
    {
        public void WriteKey(Writer writer, string key)
        {
            if (key == "$bin") throw new UnsendableException("has the key $bin, which is only for bytes in JSON");
            writer.LenientText(key);
        }

        public bool TryReadKey(Reader reader, out string key)
        {
            key = reader.ReadText();
            return true;
        }

        internal override string Blank() => "";

        internal override Codec<string> NewSaved() => new SavedString();

        // Half a surrogate pair is left when a game cuts a player's name short, and that must not break a room.
        internal override void Write(Writer writer, string value) => writer.LenientText(value ?? "");

        internal override void Read(Reader reader, ref string value) =>
            Codecs.Text.Read(Expected.Text(reader), ref value);

        internal override void Update(Baseline source, ref string value) => Codecs.Text.Update(source, ref value);
    }

    /// <summary>A text of one UTF-16 unit.</summary>
    internal sealed class CharCodec : Codec<char>
    {
        internal override Codec<char> NewSaved() => new SavedChar();

        internal override void Write(Writer writer, char value) => writer.LenientText(value.ToString());

        internal override void Read(Reader reader, ref char value)
        {
            ArraySegment<byte> text = Expected.Text(reader).ReadTextInPlace();
            int lead = text.Count == 0 ? 0 : text.Array[text.Offset];
            int length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : 3;
            if (text.Count != length || lead >= 0xf0) throw Expected.Error("one character");
            int unit = length == 1 ? lead : lead & (0xff >> (length + 1));
            for (int index = 1; index < length; index++) unit = unit << 6 | (text.Array[text.Offset + index] & 0x3f);
            value = (char)unit;
        }
    }
}
