namespace Parlor
{
    /// <summary>Numbers in byte arrays. Spans would do this too, but are slow on Mono.</summary>
    internal static class LittleEndian
    {
        public static uint Read32(byte[] bytes, int at) =>
            bytes[at] | (uint)bytes[at + 1] << 8 | (uint)bytes[at + 2] << 16 | (uint)bytes[at + 3] << 24;

        public static ulong Read64(byte[] bytes, int at) => Read32(bytes, at) | (ulong)Read32(bytes, at + 4) << 32;

        public static void Write32(byte[] bytes, int at, uint value)
        {
            for (int place = 0; place < 4; place++) bytes[at + place] = (byte)((value >> (8 * place)) & 0xff);
        }

        public static void Write64(byte[] bytes, int at, ulong value)
        {
            Write32(bytes, at, (uint)(value & uint.MaxValue));
            Write32(bytes, at + 4, (uint)(value >> 32));
        }
    }
}
