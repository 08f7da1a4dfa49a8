using System;
using System.Collections.Generic;
using System.Linq;
using System.Security.Cryptography;
using Newtonsoft.Json.Linq;

namespace Parlor.Tests
{
    /// <summary>
    /// A `lockstep` room with three seats behind a slow link, on a clock that the test moves. The client has seat 1.
    /// </summary>
    internal sealed class ScriptedFrameRoom
    {
        public const int TickRate = 50;
        public const int FrameMs = 1000 / TickRate;
        public const int Seed = 77;
        public const int ChecksumInterval = 10;

        private const int PageFrames = 100;
        private const int PieceBytes = 1000;

        private readonly Queue<KeyValuePair<double, Value>> _down = new Queue<KeyValuePair<double, Value>>();
        private readonly Queue<KeyValuePair<double, Value>> _up = new Queue<KeyValuePair<double, Value>>();
        private readonly List<Held> _held = new List<Held>();
        private double _nextFrameAt = FrameMs;

        public ScriptedFrameRoom()
        {
            Link.Say(ScriptedServer.Welcome);
        }

        public ScriptedServer Link { get; } = new ScriptedServer();

        /// <summary>Each way. Messages keep their order, as on TCP.</summary>
        public Func<double> DelayMs { get; set; } = () => 30;

        /// <summary>While false, frames are made but not pushed.</summary>
        public bool Pushes { get; set; } = true;

        public bool IsOver { get; private set; }

        public List<Value> Frames { get; } = new List<Value>();

        /// <summary>Each call and notify, as its route and its data.</summary>
        public List<KeyValuePair<string, Value>> Heard { get; } = new List<KeyValuePair<string, Value>>();

        public int LateInputs { get; private set; }

        /// <summary>This many of the next calls are refused.</summary>
        public int Refusals { get; set; }

        public string RefusalCode { get; set; } = "unavailable";

        /// <summary>These three are for the next view. The last two are JSON.</summary>
        public string MatchId { get; set; } = "m";

        public string Options { get; set; } = "{}";

        public string Loading { get; set; } = "[]";

        /// <summary>While true, the clock makes no frames.</summary>
        public bool IsPaused { get; set; }

        public long SnapshotFrame { get; set; }

        public byte[] Snapshot { get; set; } = new byte[0];

        /// <summary>Null is the right one.</summary>
        public byte[] SnapshotChecksum { get; set; }

        public static byte[] Sha256Of(byte[] bytes)
        {
            using (SHA256 sha = SHA256.Create()) return sha.ComputeHash(bytes);
        }

        public List<Value> HeardOf(string route) =>
            Heard.Where(each => each.Key == route).Select(each => each.Value).ToList();

        /// <summary>The hash after a frame, computed without a runner.</summary>
        public long HashAfter(long frame)
        {
            long hash = Seed;
            foreach (Value each in Frames.Take((int)frame))
            {
                IEnumerable<long> inputs = each[1].AsList()
                    .Where(input => input[1].Kind == ValueKind.Integer)
                    .TakeWhile(input => input[1].AsLong() != PlainMixer.Crash)
                    .SelectMany(input => new[] { input[0].AsLong(), input[1].AsLong() });
                hash = inputs.Aggregate(Mix(hash, each[0].AsLong()), Mix);
            }
            return hash;
        }

        public void Input(int seat, Value data, long frame = 0) =>
            _held.Add(new Held { Seat = seat, Data = data, Frame = frame });

        public void Push(string topic, Value data) => Send(Value.List(2, 0, topic, data));

        public void SendView(int? seat = 1)
        {
            Value view = ScriptedServer.ValueOf(JToken.Parse(
                $"{{room: 'r', game: 'lockstep', options: {Options}, tick_rate: {TickRate}, phase: 'playing', " +
                $"match_id: '{MatchId}', tick: {Frames.Count}, seats: [null, null, null], " +
                $"view: {{seed: {Seed}, checksum_interval: {ChecksumInterval}, judged: false, " +
                $"loading: {Loading}}}}}"));
            view.Add("seat", seat);
            _held.RemoveAll(held => held.Seat == 1);
            Push("view", view);
        }

        public void End()
        {
            IsOver = true;
            Push("patch", new Value { { "phase", Value.List("over") } });
        }

        public void MakeFrame()
        {
            long number = Frames.Count + 1;
            IEnumerable<Held> due = _held.Where(held => held.Frame <= number).OrderBy(held => held.Seat);
            Frames.Add(Value.List(number, Value.List(due.Select(held => Value.List(held.Seat, held.Data)).ToArray())));
            _held.RemoveAll(held => held.Frame <= number);
            if (Pushes) Push("frame", Frames.Last());
        }

        public void PassOneMs()
        {
            foreach (byte[] sent in Link.Frames)
            {
                Value message = Codecs.Any.Read(new Reader().Open(sent, 4, sent.Length - 4));
                _up.Enqueue(new KeyValuePair<double, Value>(Link.Now + DelayMs(), message));
            }
            Link.Frames.Clear();
            Link.Now++;
            while (_up.Count > 0 && _up.Peek().Key <= Link.Now) Handle(_up.Dequeue().Value);
            if (IsPaused) _nextFrameAt = Link.Now + FrameMs;
            for (; !IsOver && _nextFrameAt <= Link.Now; _nextFrameAt += FrameMs) MakeFrame();
            while (_down.Count > 0 && _down.Peek().Key <= Link.Now)
            {
                Link.SayFrame(ScriptedServer.Encode(Codecs.Any, _down.Dequeue().Value));
            }
        }

        private static long Mix(long hash, long number) => unchecked(hash * 1000003 + number);

        private void Send(Value message) =>
            _down.Enqueue(new KeyValuePair<double, Value>(Link.Now + DelayMs(), message));

        private void Handle(Value message)
        {
            switch (message[0].AsInt())
            {
                case 1: Answer(message[1], message[2].AsText(), message[3]); break;
                case 2: Notified(message[1].AsText(), message[2]); break;
                case 3: Send(Value.List(3, message[2], Link.Now)); break;
            }
        }

        private void Notified(string route, Value data)
        {
            Heard.Add(new KeyValuePair<string, Value>(route, data));
            if (route == "room.input") Input(1, data);
            if (route != "room.input_at") return;
            if (data[0].AsLong() <= Frames.Count) LateInputs++;
            Input(1, data[1], data[0].AsLong());
        }

        private void Answer(Value id, string route, Value args)
        {
            Heard.Add(new KeyValuePair<string, Value>(route, args));
            if (Refusals > 0)
            {
                Refusals--;
                Send(Value.List(1, 0, id, new Value { { "code", RefusalCode }, { "message", "busy" } }, Value.Null));
                return;
            }
            Value result = new Value();
            if (route == "room.frames") result = Page(args["from"].AsInt());
            if (route == "room.snapshot") result = Piece(args["offset"].IsNull ? 0 : args["offset"].AsInt());
            Send(Value.List(1, 0, id, Value.Null, result));
        }

        private Value Page(int from) => new Value
        {
            { "frames", Value.List(Frames.Skip(from - 1).Take(PageFrames).ToArray()) },
            { "next", from + PageFrames <= Frames.Count ? from + PageFrames : (long?)null },
        };

        private Value Piece(int offset) => new Value
        {
            { "frame", SnapshotFrame },
            { "size", Snapshot.Length },
            { "checksum", SnapshotChecksum ?? Sha256Of(Snapshot) },
            { "data", Snapshot.Skip(offset).Take(PieceBytes).ToArray() },
        };

        private sealed class Held
        {
            public int Seat;
            public Value Data;
            public long Frame;
        }
    }
}
