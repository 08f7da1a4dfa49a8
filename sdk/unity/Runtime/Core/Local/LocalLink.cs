using System;
using System.Collections.Generic;

namespace Parlor.Local
{
    /// <summary>
    /// One client's connection to a local server, in the messages of docs/protocol.md. It cannot drop, so it is the
    /// session too, and keeps nothing for a resume: each SEQ is 0.
    /// </summary>
    internal sealed class LocalLink : ITransport
    {
        private const int CountBytes = 4;
        private const int MaxRequestBytes = 64 << 10;
        private const int MaxUnreadBytes = 4 << 20;
        private const int BehindAboveBytes = 256 << 10;
        private const int MaxUnreportedErrors = 64;

        private readonly LocalServer _server;
        private readonly ClientOptions _options;
        private readonly Writer _unread = new Writer();
        private readonly Queue<Exception> _errors = new Queue<Exception>();
        private int _read;
        private int _frameStart;

        public LocalLink(LocalServer server, ClientOptions options)
        {
            _server = server;
            _options = options;
        }

        public ParlorException Failure { get; private set; }

        public bool IsClosed { get; private set; }

        /// <summary>The client is not being polled, while another is.</summary>
        public bool IsBehind => _unread.Length > BehindAboveBytes;

        /// <summary>Null until it has signed in.</summary>
        public Player Who { get; set; }

        public LocalRoom Room { get; set; }

        // The client writes only whole frames, and all of them are taken.
        public int Send(byte[] bytes, int start, int count)
        {
            for (int at = start; at < start + count && !IsClosed;)
            {
                int length = 0;
                for (int place = 0; place < CountBytes; place++) length |= bytes[at++] << (8 * place);
                var message = new byte[length];
                Buffer.BlockCopy(bytes, at, message, 0, length);
                _server.Receive(this, message);
                at += length;
            }
            return count;
        }

        public int Receive(byte[] bytes, int start, int count)
        {
            while (_errors.Count > 0) _options.Report(_errors.Dequeue());
            if (IsClosed) return 0;

            count = Math.Min(count, _unread.Length - _read);
            Buffer.BlockCopy(_unread.Bytes, _read, bytes, start, count);
            _read += count;
            if (_read == _unread.Length) _read = _unread.Length = 0;
            return count;
        }

        public void KeepAlive(byte[] frame, int silenceMs)
        {
            // A local server never takes silence for a dropped link.
        }

        public void Dispose() => IsClosed = true;

        public void Handle(Reader message, LocalRoutes routes, double now)
        {
            message.ReadList();
            switch ((ClientMessage)message.ReadInt())
            {
                case ClientMessage.Hello: SendWelcome(); break;
                case ClientMessage.Call: Answer(message.ReadLong(), message.ReadText(), message, routes); break;
                case ClientMessage.Notify: TakeNotify(message.ReadText(), message); break;
                case ClientMessage.Ping:
                    message.Skip();
                    Begin(ServerMessage.Pong, 2).Real(message.ReadDouble()).Real(now);
                    End();
                    break;
            }
        }

        public void Push(string topic, Value data)
        {
            Codecs.Any.Write(BeginPush(topic), data);
            End();
        }

        /// <summary>Write one value, then call <see cref="End"/>.</summary>
        public Writer BeginPush(string topic) => Begin(ServerMessage.Push, 3).Integer(0).Text(topic);

        public void End()
        {
            int count = _unread.Length - _frameStart - CountBytes;
            for (int place = 0; place < CountBytes; place++)
            {
                _unread.Bytes[_frameStart + place] = (byte)((count >> (8 * place)) & 0xff);
            }
            if (_unread.Length <= MaxUnreadBytes) return;
            Failure = new ParlorException("slow_reader", "the client was not polled, and left too much unread");
            IsClosed = true;
            _read = _unread.Length = 0;
        }

        /// <summary>`OnError` gets it in the client's own poll, once the server is at rest.</summary>
        public void Report(Exception error)
        {
            if (_errors.Count < MaxUnreportedErrors) _errors.Enqueue(error);
        }

        /// <summary>Anything but a refusal is a failure of the game, and is reported too.</summary>
        public WireRefusal RefusalFor(Exception error)
        {
            if (error is LocalRefusal refusal) return new WireRefusal { Code = refusal.Code, Message = refusal.Message };
            Report(error);
            return new WireRefusal { Code = "game_error", Message = "the game failed; OnError has the cause" };
        }

        private Writer Begin(ServerMessage kind, int items)
        {
            _frameStart = _unread.Reserve(CountBytes);
            return _unread.List(1 + items).Integer((int)kind);
        }

        private void SendWelcome()
        {
            var welcome = new Welcome
            {
                Session = "local",
                HeartbeatMs = int.MaxValue,
                TimeoutMs = int.MaxValue,
                MaxFrame = MaxUnreadBytes,
                MaxRequest = MaxRequestBytes,
            };
            Welcome.Codec.Write(Begin(ServerMessage.Welcome, 1), welcome);
            End();
        }

        private void Answer(long id, string route, Reader args, LocalRoutes routes)
        {
            Value refusal = null;
            Value result = null;
            try
            {
                result = routes.Call(this, route, new Arguments(args)) ?? new Value();
            }
            catch (Exception error)
            {
                refusal = RefusalFor(error);
            }
            Codecs.Any.Write(Begin(ServerMessage.Reply, 4).Integer(0).Integer(id), refusal);
            Codecs.Any.Write(_unread, result);
            End();
        }

        private void TakeNotify(string route, Reader data)
        {
            try
            {
                LocalRoutes.Notify(this, route, data);
            }
            catch (Exception error)
            {
                Push("error", RefusalFor(error));
            }
        }
    }
}
