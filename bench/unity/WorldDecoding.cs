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
    /// Records what two heroes who walk together in a crowd are sent, one in compact patches and one in plain ones.
    /// Then it times a client that applies each, against Newtonsoft.Json, which only parses the plain ticks.
    /// </summary>
    internal static class WorldDecoding
    {
        private const int Heroes = 40;
        private const int Ticks = 200;
        private const int Rounds = 31;
        private const int LeastRatio = 5;

        public static bool Run(Server server)
        {
            MemoryStream[] tapes = { new MemoryStream(), new MemoryStream() };
            Record(server, tapes[0], tapes[1]);
            byte[] compact = tapes[0].ToArray(), plain = tapes[1].ToArray();
            int compactTicks = TicksAsJson(compact).Count;
            List<string> json = TicksAsJson(plain);
            var compactTimes = new List<double>();
            var plainTimes = new List<double>();
            var theirs = new List<double>();
            for (int round = 0; round < Rounds; round++)
            {
                compactTimes.Add(Microseconds(() => Replay(compact)) / compactTicks);
                plainTimes.Add(Microseconds(() => Replay(plain)) / json.Count);
                theirs.Add(Microseconds(() => json.ForEach(tick => JToken.Parse(tick))) / json.Count);
            }
            Console.WriteLine($"World: Newtonsoft.Json parses a tick in {Median(theirs):0.0} µs");
            return Report("compact", compact.Length / compactTicks, Median(compactTimes), Median(theirs))
                & Report("plain", plain.Length / json.Count, Median(plainTimes), Median(theirs));
        }

        private static bool Report(string form, int bytes, double ours, double theirs)
        {
            double ratio = theirs / ours;
            Console.WriteLine($"World: a {form} tick of {bytes} bytes takes {ours:0.0} µs: {ratio:0.0} times as fast");
            return ratio >= LeastRatio;
        }

        private static void Record(Server server, Stream compactTape, Stream plainTape)
        {
            var clients = new Client[Heroes];
            for (int index = 0; index < Heroes; index++)
            {
                bool isRecorded = index < 2;
                Stream tape = index == 0 ? compactTape : plainTape;
                var options = new ClientOptions { SaveGuest = false, CompactPatches = index != 1 };
                Client client = clients[index] =
                    new Client(() => isRecorded ? new Tape(tape, server.Connect()) : server.Connect(), options);
                client.Auth.Guest();
                client.Worlds.CreateCharacter(Arpg.Game, "Hero " + index);
                client.Worlds.Enter(Arpg.Game, "Hero " + index);
                int heading = isRecorded ? 0 : index * Vec.FullTurn / Heroes;
                client.Ticked.Subscribe(tick =>
                    client.Control(Arpg.Game, new Arpg.Control { Move = Vec.Direction(heading += 60, 100) }, 0));
            }
            Program.Until(clients, () => clients[0].Room?.Tick >= Ticks && clients[1].Room?.Tick >= Ticks);
            foreach (Client client in clients) client.Dispose();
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
