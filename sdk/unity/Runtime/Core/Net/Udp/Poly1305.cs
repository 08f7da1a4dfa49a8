using System;

namespace Parlor
{
    /// <summary>
    /// The authenticator of RFC 8439, section 2.5, for the whole blocks that the AEAD construction gives it. A number
    /// is five limbs of 26 bits, so that sums of products fit in 64. No branch or index depends on a secret.
    /// </summary>
    internal sealed class Poly1305
    {
        public const int KeyBytes = 32;
        public const int BlockBytes = 16;

        private const int Limbs = 5;
        private const int LimbBits = 26;
        private const ulong LimbMask = (1UL << LimbBits) - 1;
        private const ulong ClampLow = 0x0ffffffc0fffffff;
        private const ulong ClampHigh = 0x0ffffffc0ffffffc;

        private readonly ulong[] _r = new ulong[Limbs];
        private readonly ulong[] _s = new ulong[Limbs];
        private readonly ulong[] _sum = new ulong[Limbs];
        private readonly ulong[] _scratch = new ulong[Limbs];
        private readonly byte[] _padded = new byte[BlockBytes];

        /// <summary>A key must serve for one message only.</summary>
        public void Begin(byte[] key)
        {
            Split(LittleEndian.Read64(key, 0) & ClampLow, LittleEndian.Read64(key, 8) & ClampHigh, _r);
            Split(LittleEndian.Read64(key, 16), LittleEndian.Read64(key, 24), _s);
            Array.Clear(_sum, 0, Limbs);
        }

        /// <summary>Adds the bytes, and zeros up to a whole block.</summary>
        public void AddPadded(byte[] bytes, int start, int count)
        {
            int rest = count % BlockBytes;
            int end = start + count - rest;
            for (int at = start; at < end; at += BlockBytes) AddBlock(bytes, at);
            if (rest == 0) return;
            Array.Clear(_padded, 0, BlockBytes);
            Buffer.BlockCopy(bytes, end, _padded, 0, rest);
            AddBlock(_padded, 0);
        }

        public void AddBlock(ulong low, ulong high)
        {
            Split(low, high, _scratch);
            // Each block has a 1 above its 128 bits.
            _scratch[Limbs - 1] |= 1UL << 24;
            for (int limb = 0; limb < Limbs; limb++) _scratch[limb] += _sum[limb];

            // The modulus is 2^130 - 5, so whatever passes 2^130 comes back in five times as large.
            for (int limb = 0; limb < Limbs; limb++)
            {
                ulong product = 0;
                for (int other = 0; other <= limb; other++) product += _scratch[other] * _r[limb - other];
                for (int other = limb + 1; other < Limbs; other++)
                {
                    product += 5 * _scratch[other] * _r[Limbs + limb - other];
                }
                _sum[limb] = product;
            }
            ulong above = Carry(_sum);
            _sum[0] += 5 * above;
            _sum[1] += _sum[0] >> LimbBits;
            _sum[0] &= LimbMask;
        }

        /// <summary>Writes the tag's 16 bytes.</summary>
        public void End(byte[] tag, int at)
        {
            // The sum is below twice the modulus. It has reached the modulus if adding 5 takes it past 2^130.
            Array.Copy(_sum, _scratch, Limbs);
            _scratch[0] += 5;
            _sum[0] += 5 * Carry(_scratch);

            for (int limb = 0; limb < Limbs; limb++) _sum[limb] += _s[limb];
            Carry(_sum);
            LittleEndian.Write64(tag, at, _sum[0] | _sum[1] << 26 | _sum[2] << 52);
            LittleEndian.Write64(tag, at + 8, _sum[2] >> 12 | _sum[3] << 14 | _sum[4] << 40);
        }

        private static void Split(ulong low, ulong high, ulong[] limbs)
        {
            limbs[0] = low & LimbMask;
            limbs[1] = (low >> 26) & LimbMask;
            limbs[2] = (low >> 52 | high << 12) & LimbMask;
            limbs[3] = (high >> 14) & LimbMask;
            limbs[4] = high >> 40;
        }

        /// <summary>Leaves the number's lowest 130 bits, and gives those above.</summary>
        private static ulong Carry(ulong[] limbs)
        {
            ulong carry = 0;
            for (int limb = 0; limb < Limbs; limb++)
            {
                carry += limbs[limb];
                limbs[limb] = carry & LimbMask;
                carry >>= LimbBits;
            }
            return carry;
        }

        private void AddBlock(byte[] bytes, int at) =>
            AddBlock(LittleEndian.Read64(bytes, at), LittleEndian.Read64(bytes, at + 8));
    }
}
