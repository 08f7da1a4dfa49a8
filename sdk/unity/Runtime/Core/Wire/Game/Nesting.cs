using System;

namespace Parlor
{
    /// <summary>One level of a game's value. A stack overflow cannot be caught, so the levels are counted.</summary>
    internal static class Nesting
    {
        // A patch has two levels for each list, and the protocol allows 64.
        private const int MaxDepth = 32;

        public static WriterLevel Enter(Writer writer)
        {
            if (writer.Depth == MaxDepth)
            {
                throw new UnsendableException("nests deeper than 32; if an object holds itself, send its id");
            }
            writer.Depth++;
            return new WriterLevel { Writer = writer };
        }

        public static ReaderLevel Enter(Reader reader)
        {
            if (reader.Depth == MaxDepth) throw ParlorException.BadValue("values nest deeper than 32");
            reader.Depth++;
            return new ReaderLevel { Reader = reader };
        }

        internal struct WriterLevel : IDisposable
        {
            public Writer Writer;

            public void Dispose() => Writer.Depth--;
        }

        internal struct ReaderLevel : IDisposable
        {
            public Reader Reader;

            public void Dispose() => Reader.Depth--;
        }
    }
}
