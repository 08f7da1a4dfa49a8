using System;
using Parlor.Rules;

namespace Parlor
{
    /// <summary>It is not rounded, and need not be finite.</summary>
    internal sealed class SavedReal<T> : Codec<T>
    {
        private readonly Func<double, T> _fromDouble;
        private readonly Func<T, double> _toDouble;

        public SavedReal(Func<double, T> fromDouble, Func<T, double> toDouble)
        {
            _fromDouble = fromDouble;
            _toDouble = toDouble;
        }

        internal override void Write(Writer writer, T value) => writer.Real(_toDouble(value));

        internal override void Read(Reader reader, ref T value) => value = _fromDouble(Expected.Number(reader));
    }

    /// <summary>It has a mark, so that its steps are never taken for a whole number.</summary>
    internal sealed class SavedFixed : Codec<Fixed>
    {
        internal override void Write(Writer writer, Fixed value) =>
            Marks.PutNumber(writer, Marks.Write(writer, Mark.Fixed, sizeof(long)), sizeof(long), value.Raw);

        internal override void Read(Reader reader, ref Fixed value)
        {
            if (!Marks.TryRead(reader, Mark.Fixed, out ArraySegment<byte> raw)) throw Expected.Error("a Fixed");
            value = Fixed.FromRaw(Marks.NumberIn(raw.Array, raw.Offset, raw.Count));
        }
    }

    /// <summary>UTF-8 cannot hold half a surrogate pair, so a string with one is kept as UTF-16.</summary>
    internal sealed class SavedString : Codec<string>
    {
        internal override void Write(Writer writer, string value)
        {
            if (value == null) writer.Null();
            else if (HasHalfPair(value)) WriteUnits(writer, value);
            else writer.Text(value);
        }

        internal override void Read(Reader reader, ref string value)
        {
            if (reader.TryNull()) value = null;
            else if (Marks.TryRead(reader, Mark.Utf16, out ArraySegment<byte> units)) value = FromUnits(units);
            else value = Expected.Text(reader).ReadText();
        }

        private static bool HasHalfPair(string text)
        {
            for (int index = 0; index < text.Length; index++)
            {
                if (!char.IsSurrogate(text[index])) continue;
                if (!char.IsSurrogatePair(text, index)) return true;
                index++;
            }
            return false;
        }

        private static void WriteUnits(Writer writer, string text)
        {
            int at = Marks.Write(writer, Mark.Utf16, 2 * text.Length);
            for (int index = 0; index < text.Length; index++) Marks.PutNumber(writer, at + 2 * index, 2, text[index]);
        }

        private static string FromUnits(ArraySegment<byte> bytes)
        {
            var units = new char[bytes.Count / 2];
            for (int index = 0; index < units.Length; index++)
            {
                units[index] = (char)Marks.NumberIn(bytes.Array, bytes.Offset + 2 * index, 2);
            }
            return new string(units);
        }
    }

    internal sealed class SavedChar : Codec<char>
    {
        internal override void Write(Writer writer, char value) =>
            GameCodecs.String.Saved.Write(writer, value.ToString());

        internal override void Read(Reader reader, ref char value)
        {
            string text = GameCodecs.String.Saved.Read(reader);
            value = text?.Length == 1 ? text[0] : throw Expected.Error("one character");
        }
    }
}
