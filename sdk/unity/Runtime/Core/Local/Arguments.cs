using System;
using System.Linq;

namespace Parlor.Local
{
    /// <summary>The arguments of a call. One that does not fit is refused with `bad_argument`.</summary>
    internal sealed class Arguments
    {
        public Arguments(Reader reader)
        {
            All = Read(reader);
            if (All.Kind != ValueKind.Map) throw LocalRefusal.BadArgument("expected a map");
        }

        public Value All { get; }

        public static Value Read(Reader reader)
        {
            try
            {
                return Codecs.Any.Read(reader);
            }
            catch (ParlorException error)
            {
                throw LocalRefusal.BadArgument(error.Message);
            }
        }

        public static bool IsLine(string text, int maxCharacters) =>
            text.Count(letter => !char.IsLowSurrogate(letter)) <= maxCharacters && !text.Any(char.IsControl);

        public static bool IsLabel(string text, int maxCharacters) =>
            IsLine(text, maxCharacters) && !string.IsNullOrWhiteSpace(text);

        public bool Has(string key) => !All[key].IsNull;

        public string Text(string key) => Get(key, Codecs.Text);

        public string OptionalText(string key) => Get(key, Codecs.OptionalText);

        public string Label(string key, int maxCharacters)
        {
            string text = Text(key);
            if (IsLabel(text, maxCharacters)) return text;
            throw LocalRefusal.BadArgument(
                FormattableString.Invariant($"{key}: expected 1 to {maxCharacters} printable characters"));
        }

        public int? OptionalInt(string key) => Get(key, Codecs.OptionalInt);

        public bool Bool(string key) => Get(key, Codecs.Bool);

        public bool Bool(string key, bool otherwise) => Has(key) ? Bool(key) : otherwise;

        /// <summary>A map that is left out is empty.</summary>
        public Value Map(string key)
        {
            if (!Has(key)) return new Value();
            return All[key].Kind == ValueKind.Map ? All[key] : throw LocalRefusal.BadArgument(key + ": expected a map");
        }

        private T Get<T>(string key, Codec<T> codec)
        {
            try
            {
                return codec.FromValue(All[key]);
            }
            catch (ParlorException error)
            {
                throw LocalRefusal.BadArgument(key + ": " + error.Message);
            }
        }
    }
}
