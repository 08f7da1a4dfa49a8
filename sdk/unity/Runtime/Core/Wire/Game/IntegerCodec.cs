using System;

namespace Parlor
{
    internal sealed class IntegerCodec<T> : Codec<T>, IKeyCodec<T>
    {
        private const double MaxExactDouble = 1L << 53;

        private readonly long _min;
        private readonly ulong _max;
        private readonly Func<long, T> _fromBits;
        private readonly Func<T, long> _toBits;

        public IntegerCodec(long min, ulong max, Func<long, T> fromBits, Func<T, long> toBits)
        {
            _min = min;
            _max = max;
            _fromBits = fromBits;
            _toBits = toBits;
        }

        public void WriteKey(Writer writer, T key)
        {
            long bits = _toBits(key);
            int sign = IsNegative(bits) ? 1 : 0;
            ulong magnitude = unchecked((ulong)(sign == 1 ? -bits : bits));
            int length = sign + 1;
            for (ulong rest = magnitude; rest >= 10; rest /= 10) length++;
            int head = writer.Reserve(1 + length);
            writer.Bytes[head] = (byte)(0xa0 | length);
            writer.Bytes[head + 1] = (byte)'-';
            for (; length > sign; length--, magnitude /= 10) writer.Bytes[head + length] = (byte)('0' + magnitude % 10);
        }

        public bool TryReadKey(Reader reader, out T key)
        {
            key = default(T);
            ArraySegment<byte> text = reader.ReadTextInPlace();
            int end = text.Offset + text.Count;
            bool isNegative = text.Count > 0 && text.Array[text.Offset] == '-';
            int first = text.Offset + (isNegative ? 1 : 0);
            // Each number has one spelling, so that no two keys mean the same.
            if (first == end || (text.Array[first] == '0' && text.Count > 1)) return false;
            ulong limit = isNegative ? unchecked((ulong)-_min) : _max;
            ulong magnitude = 0;
            for (int at = first; at < end; at++)
            {
                ulong digit = unchecked((ulong)(text.Array[at] - '0'));
                if (digit > 9 || digit > limit || magnitude > (limit - digit) / 10) return false;
                magnitude = 10 * magnitude + digit;
            }
            key = _fromBits(unchecked(isNegative ? -(long)magnitude : (long)magnitude));
            return true;
        }

        internal override void Write(Writer writer, T value)
        {
            long bits = _toBits(value);
            if (IsNegative(bits)) writer.Integer(bits);
            else writer.Unsigned(unchecked((ulong)bits));
        }

        internal override void Read(Reader reader, ref T value)
        {
            bool isAboveLong = reader.IsAboveLong();
            long bits = reader.Next == ValueKind.Integer ? unchecked((long)reader.ReadBits()) : ReadWholeReal(reader);
            value = InRange(bits, bits < 0 && !isAboveLong);
        }

        internal override void Update(Baseline source, ref T value)
        {
            bool isInteger = source.Is(CompactKind.Int32) || source.Is(CompactKind.Int64);
            if (isInteger) value = InRange(source.Integer, source.Integer < 0);
            else base.Update(source, ref value);
        }

        // JavaScript sends a large whole number as a double.
        private static long ReadWholeReal(Reader reader)
        {
            double real = reader.Next == ValueKind.Real ? reader.ReadDouble() : double.NaN;
            bool isWhole = real == Math.Floor(real) && Math.Abs(real) <= MaxExactDouble;
            return isWhole ? (long)real : throw Expected.Error("a whole number");
        }

        private bool IsNegative(long bits) => bits < 0 && _min < 0;

        private T InRange(long bits, bool isNegative)
        {
            bool fits = isNegative ? bits >= _min : unchecked((ulong)bits) <= _max;
            return fits ? _fromBits(bits) : throw Expected.Range(_min, _max);
        }
    }
}
