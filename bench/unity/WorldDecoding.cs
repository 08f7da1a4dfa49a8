using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;
using Parlor.Games;
using Parlor.Tests;

namespace Parlor.Bench
{
    /// <summary>
    /// Records what a hero in a crowd is sent. Then it times a client that decodes and applies all that, against
    /// Newtonsoft.Json, which only parses the same ticks.
    /// </summary>
    internal static class WorldDecoding
    {
        private const int Heroes = 40;
        private const int Ticks = 200;
        private const int Rounds = 31;

        public static bool Run(Server server)
        {
            byte[] stream = Record(server);
            List<string> json = TicksAsJson(stream);
            var ours = new List<double>();
            var theirs = new List<double>();
            for (int round = 0; round < Rounds; round++)
            {
                ours.Add(Microseconds(() => Replay(stream)) / json.Count);
                theirs.Add(Microseconds(() => json.ForEach(tick => JToken.Parse(tick))) / json.Count);
            }
            double ratio = Median(theirs) / Median(ours);
            Console.WriteLine(
                $"World: a tick of {stream.Length / json.Count} bytes takes {Median(ours):0.0} µs, " +
                $"and {Median(theirs):0.0} µs in Newtonsoft.Json: {ratio:0.0} times as fast (goal: 5)");
            return ratio >= 5;
        }

        private static byte[] Record(Server server)
        {
            var tape = new MemoryStream();
            var clients = new Client[Heroes];
            for (int index = 0; index < Heroes; index++)
            {
                Client client = clients[index] = index > 0 ? Program.Connect(server) : new Client(() =>
                    new Tape(tape, server.Connect()));
                client.Auth.Guest();
                client.Worlds.CreateCharacter(Arpg.Game, "Hero " + index);
                client.Worlds.Enter(Arpg.Game, "Hero " + index);
                int heading = index * Vec.FullTurn / Heroes;
                client.Ticked.Subscribe(tick =>
                    client.Control(Arpg.Game, new Arpg.Control { Move = Vec.Direction(heading += 60, 100) }, 0));
            }
            Program.Until(clients, () => clients[0].Room?.Tick >= Ticks);
            foreach (Client client in clients) client.Dispose();
            return tape.ToArray();
        }

        private static void Replay(byte[] stream)
        {
            var options = new ClientOptions { PollBudgetMs = double.PositiveInfinity };
            using (var client = new Client(() => new Tape(new MemoryStream(stream), null), options))
            {
                Entities<Arpg.Entity> entities = client.Entities(Arpg.Game);
                client.RoomChanged.Subscribe(room => room.View(Arpg.Game));
                client.Poll();
                if (client.Room.Tick < Ticks || entities.Count < Heroes / 2)
                {
                    throw new InvalidDataException("the replay fell short");
                }
            }
        }

        private static List<string> TicksAsJson(byte[] stream)
        {
            var ticks = new List<string>();
            var frames = new FrameStream(new Tape(new MemoryStream(stream), null));
            for (Reader frame; (frame = frames.Next()) != null;)
            {
                string json = Codecs.Any.Read(frame).ToString();
                if (json.StartsWith("[2,0,\"tick\"", StringComparison.Ordinal)) ticks.Add(json);
            }
            return ticks;
        }

        private static double Microseconds(Action work)
        {
            var clock = Stopwatch.StartNew();
            work();
            return clock.Elapsed.TotalMilliseconds * 1000;
        }

        private static double Median(List<double> values) => values.OrderBy(value => value).ElementAt(values.Count / 2);

        /// <summary>Records what a live transport receives, or without one, plays that back.</summary>
        private sealed class Tape : ITransport
        {
            private readonly Stream _tape;
            private readonly ITransport _live;

            public Tape(Stream tape, ITransport live)
            {
                _tape = tape;
                _live = live;
            }

            public ParlorException Failure => _live?.Failure;

            public int Send(byte[] bytes, int start, int count) => _live?.Send(bytes, start, count) ?? count;

            public int Receive(byte[] bytes, int start, int count)
            {
                if (_live == null) return _tape.Read(bytes, start, count);
                count = _live.Receive(bytes, start, count);
                _tape.Write(bytes, start, count);
                return count;
            }

            public void KeepAlive(byte[] frame, int silenceMs)
            {
            }

            public void Dispose() => _live?.Dispose();
        }
    }
}
