using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>A scripted server that has a UDP channel too. Its datagrams are sealed, but stay in memory.</summary>
    internal sealed class ScriptedChannel : ITransport, IDatagramTransport
    {
        private static readonly byte[] Id = Filled(8, 1);
        private static readonly byte[] ClientKey = Filled(32, 2);
        private static readonly byte[] ServerKey = Filled(32, 3);

        private readonly Queue<byte[]> _toServer = new Queue<byte[]>();
        private readonly Queue<byte[]> _sealed = new Queue<byte[]>();
        private readonly End _clientEnd;
        private readonly Datagrams _datagrams;

        public ScriptedChannel()
        {
            _clientEnd = new End(ToClient, _toServer);
            _datagrams = new Datagrams(new End(_toServer, _sealed), Id, ServerKey, ClientKey);
        }

        public ScriptedServer Link { get; } = new ScriptedServer();

        public Queue<byte[]> ToClient { get; } = new Queue<byte[]>();

        /// <summary>The number of the newest datagram that <see cref="TakePayloads"/> has seen.</summary>
        public long Newest => _datagrams.Accepted.Newest;

        public int Renewals => _clientEnd.Renewals;

        public ParlorException Failure => null;

        public void Grant()
        {
            var grant = new Value { { "id", Id }, { "client_key", ClientKey }, { "server_key", ServerKey } };
            Link.SayFrame(ScriptedServer.Encode(Codecs.Any, Value.List(5, grant)));
        }

        /// <summary>Gives the next datagram, for the test to put in <see cref="ToClient"/> or to lose.</summary>
        public byte[] Seal(byte[] payload)
        {
            _datagrams.Send(payload, 0, payload.Length);
            return _sealed.Dequeue();
        }

        /// <summary>What the client's datagrams have held since the last call.</summary>
        public List<Value> TakePayloads()
        {
            var payloads = new List<Value>();
            while (_datagrams.TryReceive(out ArraySegment<byte> payload, out long _))
            {
                payloads.Add(Codecs.Any.Read(new Reader().Open(payload.Array, payload.Offset, payload.Count)));
            }
            return payloads;
        }

        /// <summary>What the client has sent on the link since the last call, but for pings.</summary>
        public List<Value> TakeMessages()
        {
            List<Value> messages = Link.Frames
                .Select(frame => Codecs.Any.Read(new Reader().Open(frame, 4, frame.Length - 4)))
                .Where(message => message[0].AsInt() != (int)ClientMessage.Ping)
                .ToList();
            Link.Frames.Clear();
            return messages;
        }

        public IDatagramSocket OpenDatagrams(string host, int? port) => _clientEnd;

        public int Send(byte[] bytes, int start, int count) => Link.Send(bytes, start, count);

        public int Receive(byte[] bytes, int start, int count) => Link.Receive(bytes, start, count);

        public void KeepAlive(byte[] frame, int silenceMs)
        {
        }

        public void Dispose()
        {
        }

        private static byte[] Filled(int count, byte value) => Enumerable.Repeat(value, count).ToArray();

        private sealed class End : IDatagramSocket
        {
            private readonly Queue<byte[]> _incoming;
            private readonly Queue<byte[]> _outgoing;

            public End(Queue<byte[]> incoming, Queue<byte[]> outgoing)
            {
                _incoming = incoming;
                _outgoing = outgoing;
            }

            public int Renewals { get; private set; }

            public void Send(byte[] bytes, int count) => _outgoing.Enqueue(bytes.Take(count).ToArray());

            public bool TryReceive(byte[] bytes, out int count)
            {
                count = 0;
                if (_incoming.Count == 0) return false;
                byte[] datagram = _incoming.Dequeue();
                count = Math.Min(datagram.Length, bytes.Length);
                Array.Copy(datagram, bytes, count);
                return true;
            }

            public void Renew() => Renewals++;

            public void Dispose()
            {
            }
        }
    }
}
