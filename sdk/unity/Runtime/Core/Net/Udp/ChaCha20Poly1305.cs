using System;

namespace Parlor
{
    /// <summary>
    /// The AEAD construction of RFC 8439, section 2.8, which .NET Standard 2.1 lacks. It works in place, on a buffer
    /// that holds the associated data, the text and the tag, in that order.
    /// </summary>
    internal sealed class ChaCha20Poly1305
    {
        public const int TagBytes = Poly1305.BlockBytes;

        private readonly ChaCha20 _cipher;
        private readonly Poly1305 _authenticator = new Poly1305();
        private readonly byte[] _oneTimeKey = new byte[Poly1305.KeyBytes];
        private readonly byte[] _rightTag = new byte[TagBytes];

        public ChaCha20Poly1305(byte[] key)
        {
            _cipher = new ChaCha20(key);
        }

        /// <summary>Encrypts the text, and writes the tag after it.</summary>
        public void Seal(byte[] nonce, byte[] bytes, int associatedBytes, int textBytes)
        {
            _cipher.Apply(nonce, 1, bytes, associatedBytes, textBytes);
            Authenticate(nonce, bytes, associatedBytes, textBytes);
            _authenticator.End(bytes, associatedBytes + textBytes);
        }

        /// <summary>Decrypts the text. False, having changed nothing, if the tag is wrong.</summary>
        public bool TryOpen(byte[] nonce, byte[] bytes, int associatedBytes, int textBytes)
        {
            Authenticate(nonce, bytes, associatedBytes, textBytes);
            _authenticator.End(_rightTag, 0);

            // Every byte is compared, so that the time does not tell how much of a forged tag is right.
            int difference = 0;
            for (int index = 0; index < TagBytes; index++)
            {
                difference |= _rightTag[index] ^ bytes[associatedBytes + textBytes + index];
            }
            if (difference != 0) return false;
            _cipher.Apply(nonce, 1, bytes, associatedBytes, textBytes);
            return true;
        }

        private void Authenticate(byte[] nonce, byte[] bytes, int associatedBytes, int textBytes)
        {
            Array.Clear(_oneTimeKey, 0, _oneTimeKey.Length);
            _cipher.Apply(nonce, 0, _oneTimeKey, 0, _oneTimeKey.Length);
            _authenticator.Begin(_oneTimeKey);
            _authenticator.AddPadded(bytes, 0, associatedBytes);
            _authenticator.AddPadded(bytes, associatedBytes, textBytes);
            _authenticator.AddBlock((ulong)associatedBytes, (ulong)textBytes);
        }
    }
}
