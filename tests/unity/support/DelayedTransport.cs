using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>A real connection on which every byte is late, each way.</summary>
    internal sealed class DelayedTransport : ITransport
    {
        private readonly ITransport _real;
        private readonly Line _outgoing;
        private readonly Line _incoming;

        public DelayedTransport(ITransport real, int delayMs)
        {
            _real = real;
            _outgoing = new Line(delayMs);
            _incoming = new Line(delayMs);
        }

        public ParlorException Failure => _incoming.IsEmpty ? _real.Failure : null;

        public int Send(byte[] bytes, int start, int count)
        {
            _outgoing.Put(bytes, start, count);
            return count;
        }

        // The client calls this in every frame, so it moves the outgoing bytes too.
        public int Receive(byte[] bytes, int start, int count)
        {
            byte[] due = _outgoing.Due();
            if (due.Length > 0) _outgoing.Drop(_real.Send(due, 0, due.Length));

            _incoming.Put(bytes, start, _real.Receive(bytes, start, count));
            due = _incoming.Due();
            int taken = Math.Min(count, due.Length);
            Array.Copy(due, 0, bytes, start, taken);
            _incoming.Drop(taken);
            return taken;
        }

        public void KeepAlive(byte[] frame, int silenceMs)
        {
        }

        public void Dispose() => _real.Dispose();

        private sealed class Line
        {
            private readonly Stopwatch _clock = Stopwatch.StartNew();
            private readonly List<KeyValuePair<long, byte>> _waiting = new List<KeyValuePair<long, byte>>();
            private readonly int _delayMs;

            public Line(int delayMs)
            {
                _delayMs = delayMs;
            }

            public bool IsEmpty => _waiting.Count == 0;

            public void Put(byte[] bytes, int start, int count)
            {
                long dueMs = _clock.ElapsedMilliseconds + _delayMs;
                for (int index = start; index < start + count; index++)
                {
                    _waiting.Add(new KeyValuePair<long, byte>(dueMs, bytes[index]));
                }
            }

            public byte[] Due() =>
                _waiting.TakeWhile(each => each.Key <= _clock.ElapsedMilliseconds).Select(each => each.Value).ToArray();

            public void Drop(int count) => _waiting.RemoveRange(0, count);
        }
    }
}
