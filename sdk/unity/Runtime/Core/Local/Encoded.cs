using System;

namespace Parlor.Local
{
    /// <summary>Values as bytes, which is how a room keeps what the rules must not change afterwards.</summary>
    internal static class Encoded
    {
        private const int MaxGameDataBytes = 96 << 10;

        public static Reader ToReader(this byte[] bytes) => new Reader().Open(bytes, 0, bytes.Length);

        public static Value ToValue(this byte[] bytes) => Codecs.Any.Read(bytes.ToReader());

        public static byte[] ToArray(this Writer writer)
        {
            var bytes = new byte[writer.Length];
            Buffer.BlockCopy(writer.Bytes, 0, bytes, 0, bytes.Length);
            return bytes;
        }

        public static byte[] Encode(this Value value)
        {
            var writer = new Writer();
            Codecs.Any.Write(writer, value);
            return writer.ToArray();
        }

        public static Writer Emptied(this Writer writer)
        {
            writer.Length = 0;
            return writer;
        }

        public static Writer Append(this Writer writer, Writer other) => writer.Raw(other.Bytes, 0, other.Length);

        /// <summary>Throws if a real server could not send this to its clients.</summary>
        public static void CheckGameData(this Writer data)
        {
            if (data.Length > MaxGameDataBytes)
            {
                throw new InvalidOperationException("a view or an event is above 96 KiB");
            }
            for (Reader reader = data.ToReader(); !reader.IsAtEnd;)
            {
                switch (reader.Next)
                {
                    case ValueKind.List: reader.ReadList(); break;
                    case ValueKind.Map: reader.ReadMap(); break;
                    case ValueKind.Real: CheckFinite(reader.ReadDouble()); break;
                    default: reader.Skip(); break;
                }
            }
        }

        private static void CheckFinite(double number)
        {
            if (!double.IsNaN(number) && !double.IsInfinity(number)) return;
            throw new InvalidOperationException("a view, an event or an entity holds NaN or an infinity");
        }
    }
}
