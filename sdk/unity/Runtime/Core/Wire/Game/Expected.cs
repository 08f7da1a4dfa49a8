using System;

namespace Parlor
{
    /// <summary>Reads the next value, or says what was expected in the words that a game in C++ uses.</summary>
    internal static class Expected
    {
        public static int List(Reader reader) =>
            reader.Next == ValueKind.List ? reader.ReadList() : throw Error("a list");

        public static int Map(Reader reader) => reader.Next == ValueKind.Map ? reader.ReadMap() : throw Error("a map");

        /// <summary>Leaves the reader at the text.</summary>
        public static Reader Text(Reader reader) => reader.Next == ValueKind.Text ? reader : throw Error("text");

        /// <summary>A large integer is rounded.</summary>
        public static double Number(Reader reader)
        {
            if (reader.Next == ValueKind.Real) return reader.ReadDouble();
            if (reader.Next != ValueKind.Integer) throw Error("a number");
            return reader.IsAboveLong() ? (double)reader.ReadBits() : reader.ReadLong();
        }

        public static ParlorException Range<TMin, TMax>(TMin min, TMax max) =>
            Error(FormattableString.Invariant($"a number from {min} to {max}"));

        public static ParlorException Error(string what) => ParlorException.BadValue("expected " + what);
    }
}
