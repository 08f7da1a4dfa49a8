using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Parlor.Tests
{
    /// <summary>
    /// Says what the real server never would, on a clock that the test moves. Messages are written in JSON.
    /// </summary>
    internal sealed class ScriptedServer : ITransport
    {
        public const string Welcome =
            "[0, {session: 's', heartbeat_ms: 10000, timeout_ms: 30000, max_frame: 1048576, max_request: 65536}]";

        private readonly Queue<byte> _unread = new Queue<byte>();

        public ParlorException Failure => null;

        public double Now { get; set; }

        /// <summary>Each frame from the client.</summary>
        public List<byte[]> Frames { get; } = new List<byte[]>();

        public ClientOptions Options => new ClientOptions { Clock = () => Now };

        public static Value ValueOf(JToken json)
        {
            switch (json.Type)
            {
                case JTokenType.Boolean: return (bool)json;
                case JTokenType.Integer: return (long)json;
                case JTokenType.Float: return (double)json;
                case JTokenType.String: return (string)json;
                case JTokenType.Array: return Value.List(json.Select(ValueOf).ToArray());
                case JTokenType.Object:
                    if (json["$bin"] != null) return Convert.FromBase64String((string)json["$bin"]);
                    var map = new Value();
                    foreach (JProperty entry in json) map.Add(entry.Name, ValueOf(entry.Value));
                    return map;
                default: return Value.Null;
            }
        }

        public static byte[] Encode<T>(Codec<T> codec, T value)
        {
            var writer = new Writer();
            codec.Write(writer, value);
            return writer.Bytes.Take(writer.Length).ToArray();
        }

        public static byte[] Encode(string json) => Encode(Codecs.Any, ValueOf(JToken.Parse(json)));

        public void Say(params string[] messages)
        {
            foreach (string message in messages) SayFrame(Encode(message));
        }

        /// <summary>The calls that the client has sent, each as [1, ID, ROUTE, ARGS].</summary>
        public List<Value> Calls() =>
            Frames
                .Select(frame => Codecs.Any.Read(new Reader().Open(frame, 4, frame.Length - 4)))
                .Where(message => message[0].AsInt() == 1)
                .ToList();

        public void SayFrame(byte[] message) => SayBytes(BitConverter.GetBytes(message.Length).Concat(message));

        public void SayBytes(IEnumerable<byte> bytes)
        {
            foreach (byte each in bytes) _unread.Enqueue(each);
        }

        public int Send(byte[] bytes, int start, int count)
        {
            Frames.Add(bytes.Skip(start).Take(count).ToArray());
            return count;
        }

        public int Receive(byte[] bytes, int start, int count)
        {
            count = Math.Min(count, _unread.Count);
            for (int index = 0; index < count; index++) bytes[start + index] = _unread.Dequeue();
            return count;
        }

        public void KeepAlive(byte[] frame, int silenceMs)
        {
        }

        public void Dispose()
        {
        }
    }
}
