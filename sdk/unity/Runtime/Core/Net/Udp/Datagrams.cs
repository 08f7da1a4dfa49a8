using System;

namespace Parlor
{
    /// <summary>Seals payloads into datagrams, and opens those that are authentic and new.</summary>
    internal sealed class Datagrams
    {
        public const int MaxBytes = 1200;
        public const int MaxPayloadBytes = MaxBytes - HeaderBytes - ChaCha20Poly1305.TagBytes;

        private const int SequenceBytes = 8;
        private const int HeaderBytes = ChannelGrant.IdBytes + SequenceBytes;

        private readonly IDatagramSocket _socket;
        private readonly ulong _id;
        private readonly ChaCha20Poly1305 _sealer;
        private readonly ChaCha20Poly1305 _opener;
        private readonly byte[] _nonce = new byte[ChaCha20.NonceBytes];
        private readonly byte[] _output = new byte[MaxBytes];

        // The spare byte shows that a datagram was too large.
        private readonly byte[] _input = new byte[MaxBytes + 1];

        public Datagrams(IDatagramSocket socket, byte[] id, byte[] ownKey, byte[] otherKey)
        {
            _socket = socket;
            _id = LittleEndian.Read64(id, 0);
            _sealer = new ChaCha20Poly1305(ownKey);
            _opener = new ChaCha20Poly1305(otherKey);
        }

        public long Sent { get; private set; }

        public ReplayWindow Accepted { get; } = new ReplayWindow();

        public void Send(byte[] payload, int start, int count)
        {
            LittleEndian.Write64(_output, 0, _id);
            LittleEndian.Write64(_output, ChannelGrant.IdBytes, (ulong)++Sent);
            Buffer.BlockCopy(payload, start, _output, HeaderBytes, count);
            _sealer.Seal(NonceOf(_output), _output, HeaderBytes, count);
            _socket.Send(_output, HeaderBytes + count + ChaCha20Poly1305.TagBytes);
        }

        /// <summary>
        /// False if no datagram is waiting. The payload is good until the next call, and empty for one that is dropped.
        /// </summary>
        public bool TryReceive(out ArraySegment<byte> payload, out long sequence)
        {
            payload = default;
            sequence = 0;
            if (!_socket.TryReceive(_input, out int size)) return false;
            int count = size - HeaderBytes - ChaCha20Poly1305.TagBytes;
            if (count <= 0 || size > MaxBytes || LittleEndian.Read64(_input, 0) != _id) return true;
            sequence = unchecked((long)LittleEndian.Read64(_input, ChannelGrant.IdBytes));
            if (!Accepted.IsNew(sequence) || !_opener.TryOpen(NonceOf(_input), _input, HeaderBytes, count)) return true;
            Accepted.Accept(sequence);
            payload = new ArraySegment<byte>(_input, HeaderBytes, count);
            return true;
        }

        private byte[] NonceOf(byte[] datagram)
        {
            Buffer.BlockCopy(datagram, ChannelGrant.IdBytes, _nonce, _nonce.Length - SequenceBytes, SequenceBytes);
            return _nonce;
        }
    }
}
