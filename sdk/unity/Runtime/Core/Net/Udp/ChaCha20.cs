using System;

namespace Parlor
{
    /// <summary>The stream cipher of RFC 8439, sections 2.1 to 2.4.</summary>
    internal sealed class ChaCha20
    {
        public const int KeyBytes = 32;
        public const int NonceBytes = 12;

        private const int Words = 16;
        private const int BlockBytes = 4 * Words;
        private const int KeyWord = 4;
        private const int CounterWord = 12;
        private const int NonceWord = 13;

        private readonly uint[] _state = new uint[Words];
        private readonly uint[] _mixed = new uint[Words];
        private readonly byte[] _block = new byte[BlockBytes];

        public ChaCha20(byte[] key)
        {
            // These spell "expand 32-byte k".
            _state[0] = 0x61707865;
            _state[1] = 0x3320646e;
            _state[2] = 0x79622d32;
            _state[3] = 0x6b206574;
            Load(KeyWord, key, KeyBytes);
        }

        /// <summary>Encrypts or decrypts in place. `counter` is the number of the first block.</summary>
        public void Apply(byte[] nonce, uint counter, byte[] bytes, int start, int count)
        {
            Load(NonceWord, nonce, NonceBytes);
            for (int done = 0; done < count; done += BlockBytes)
            {
                MakeBlock(counter++);
                int size = Math.Min(BlockBytes, count - done);
                for (int index = 0; index < size; index++) bytes[start + done + index] ^= _block[index];
            }
        }

        private static uint RotateLeft(uint value, int bits) => value << bits | value >> (32 - bits);

        private static void QuarterRound(uint[] words, int first, int second, int third, int fourth)
        {
            uint a = words[first], b = words[second], c = words[third], d = words[fourth];
            unchecked
            {
                a += b;
                d = RotateLeft(d ^ a, 16);
                c += d;
                b = RotateLeft(b ^ c, 12);
                a += b;
                d = RotateLeft(d ^ a, 8);
                c += d;
                b = RotateLeft(b ^ c, 7);
            }
            words[first] = a;
            words[second] = b;
            words[third] = c;
            words[fourth] = d;
        }

        private void Load(int firstWord, byte[] bytes, int count)
        {
            for (int word = 0; word < count / 4; word++)
            {
                _state[firstWord + word] = LittleEndian.Read32(bytes, 4 * word);
            }
        }

        private void MakeBlock(uint counter)
        {
            _state[CounterWord] = counter;
            Buffer.BlockCopy(_state, 0, _mixed, 0, BlockBytes);
            for (int round = 0; round < 20; round += 2)
            {
                QuarterRound(_mixed, 0, 4, 8, 12);
                QuarterRound(_mixed, 1, 5, 9, 13);
                QuarterRound(_mixed, 2, 6, 10, 14);
                QuarterRound(_mixed, 3, 7, 11, 15);
                QuarterRound(_mixed, 0, 5, 10, 15);
                QuarterRound(_mixed, 1, 6, 11, 12);
                QuarterRound(_mixed, 2, 7, 8, 13);
                QuarterRound(_mixed, 3, 4, 9, 14);
            }
            for (int word = 0; word < Words; word++)
            {
                LittleEndian.Write32(_block, 4 * word, unchecked(_mixed[word] + _state[word]));
            }
        }
    }
}
