using System;

namespace Parlor
{
    /// <summary>SHA-256, as in FIPS 180-4. The one in .NET Standard allocates for each hash.</summary>
    internal sealed class Sha256
    {
        public const int Size = 32;

        private const int BlockSize = 64;

        private static readonly uint[] Initial =
        {
            0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a, 0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19,
        };

        private static readonly uint[] RoundConstants =
        {
            0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
            0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
            0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
            0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
            0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
            0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
            0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
            0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
        };

        private readonly uint[] _state = new uint[8];
        private readonly uint[] _schedule = new uint[64];
        private readonly byte[] _tail = new byte[2 * BlockSize];
        private readonly byte[] _digest = new byte[Size];

        /// <summary>The result is good until the next call.</summary>
        public byte[] Hash(ArraySegment<byte> data)
        {
            Initial.CopyTo(_state, 0);
            int rest = data.Count % BlockSize;
            int whole = data.Count - rest;
            for (int at = 0; at < whole; at += BlockSize) Compress(data.Array, data.Offset + at);

            Array.Clear(_tail, 0, _tail.Length);
            Buffer.BlockCopy(data.Array, data.Offset + whole, _tail, 0, rest);
            _tail[rest] = 0x80;
            int end = rest < BlockSize - 8 ? BlockSize : 2 * BlockSize;
            long bits = 8L * data.Count;
            for (int index = 0; index < 8; index++) _tail[end - 1 - index] = (byte)(bits >> 8 * index & 0xff);
            for (int at = 0; at < end; at += BlockSize) Compress(_tail, at);

            for (int index = 0; index < Size; index++)
            {
                _digest[index] = (byte)(_state[index / 4] >> 24 - 8 * (index % 4) & 0xff);
            }
            return _digest;
        }

        private void Compress(byte[] block, int at)
        {
            unchecked
            {
                uint[] words = _schedule;
                for (int index = 0; index < 16; index++, at += 4)
                {
                    words[index] = (uint)(block[at] << 24 | block[at + 1] << 16 | block[at + 2] << 8 | block[at + 3]);
                }
                for (int index = 16; index < 64; index++)
                {
                    uint early = words[index - 15], late = words[index - 2];
                    words[index] = words[index - 16] + (Rotate(early, 7) ^ Rotate(early, 18) ^ early >> 3) +
                        words[index - 7] + (Rotate(late, 17) ^ Rotate(late, 19) ^ late >> 10);
                }

                uint a = _state[0], b = _state[1], c = _state[2], d = _state[3];
                uint e = _state[4], f = _state[5], g = _state[6], h = _state[7];
                for (int index = 0; index < 64; index++)
                {
                    uint first = h + (Rotate(e, 6) ^ Rotate(e, 11) ^ Rotate(e, 25)) + (e & f ^ ~e & g) +
                        RoundConstants[index] + words[index];
                    uint second = (Rotate(a, 2) ^ Rotate(a, 13) ^ Rotate(a, 22)) + (a & b ^ a & c ^ b & c);
                    h = g;
                    g = f;
                    f = e;
                    e = d + first;
                    d = c;
                    c = b;
                    b = a;
                    a = first + second;
                }
                _state[0] += a;
                _state[1] += b;
                _state[2] += c;
                _state[3] += d;
                _state[4] += e;
                _state[5] += f;
                _state[6] += g;
                _state[7] += h;
            }
        }

        private static uint Rotate(uint value, int bits) => value >> bits | value << 32 - bits;
    }
}
