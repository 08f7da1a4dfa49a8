using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>The C++ and TypeScript tests read the same files.</summary>
    internal sealed class GoldenTests : Fixture
    {
        private static readonly List<JObject> Frames = Lines("frames.jsonl");

        public void EachValueHasItsBytesAndEachPatchLeadsToIt()
        {
            int typed = Check("any", Codecs.Any)
                + Check("gomoku.View", Gomoku.Wire.View)
                + Check("gomoku.Command", Gomoku.Wire.OneOfPlaceOrResign)
                + Check("doudizhu.View", Doudizhu.Wire.View)
                + Check("doudizhu.Command", Doudizhu.Wire.OneOfBidOrCallOrPassOrPlay)
                + Check("jungle.View", Jungle.Wire.View)
                + Check("jungle.Control", Jungle.Wire.Control)
                + Check("odd.View", OddGame.Wire.Record_)
                + Check("odd.Shelf", OddGame.Wire.Shelf);
            Equal(typed, Frames.Count);
            Check(null, Codecs.Any);
        }

        public void ChangingTheValuesOfAMapAllocatesNothing()
        {
            Codec<Dictionary<string, int>> codec = Codecs.Map(Codecs.Int);
            var map = new Dictionary<string, int> { { "gold", 1 }, { "iron", 2 } };
            byte[] patches = ScriptedServer.Encode("[{iron: [3]}, [{gold: 4, iron: 5}], {gold: [6]}]");
            var reader = new Reader();
            Action apply = () =>
            {
                reader.Open(patches, 0, patches.Length);
                for (int left = reader.ReadList(); left > 0; left--) codec.Patch(reader, ref map);
            };
            apply();
            long before = GC.GetAllocatedBytesForCurrentThread();
            apply();
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Sequence(map.Values, 6, 5);
        }

        public void TheClientSendsTheGoldenMessages()
        {
            var server = new ScriptedServer();
            ClientOptions options = server.Options;
            options.CompactPatches = false;
            Client client = Connect(() => server, options);
            server.Say(ScriptedServer.Welcome, "[2, 0, 'view', {room: 'r', at: '5f1c09aa.0'}]");
            Frame();
            client.Act(new Gomoku.Place { X = 7, Y = 7 });
            client.Control(
                Jungle.Game, new Jungle.Control { Move = new Vec(100, -100), Aim = 4095, Fire = true }, 39.5);
            foreach (int index in new[] { 0, 2, 3 })
            {
                Equal(Hex(server.Frames[index].Skip(4)), (string)Frames[index]["hex"]);
            }
        }

        public void TheGeometryAndTheArchersStepGiveTheServersResults()
        {
            foreach (JObject line in Lines("steps.jsonl"))
            {
                Value result = Evaluate((string)line["call"], ScriptedServer.ValueOf(line["args"]));
                Equal($"{line["args"]}: {result}", $"{line["args"]}: {ScriptedServer.ValueOf(line["result"])}");
            }
        }

        private static Value Evaluate(string call, Value args)
        {
            Func<Vec, Value> written = Jungle.Wire.Vec.ToValue;
            Func<int, Vec> vec = index => Jungle.Wire.Vec.FromValue(args[index]);
            Func<int, int> number = index => args[index].AsInt();
            switch (call)
            {
                case "length": return vec(0).Length;
                case "within": return vec(0).IsWithin(vec(1), number(2));
                case "scale": return written(vec(0).Scale(number(1), number(2)));
                case "limit": return written(vec(0).Limit(number(1)));
                case "direction": return written(Vec.Direction(number(0), number(1)));
                case "angle_of": return vec(0).Angle;
                case "passes": return Vec.Passes(vec(0), vec(1), vec(2), number(3));
                case "jungle.is_blocked": return JungleArena.IsBlocked(vec(0), vec(1));
                case "jungle.arrow_at":
                    return written(JungleArena.PositionOf(Jungle.Wire.Arrow.FromValue(args[0]), number(1)));
                case "jungle.sizes":
                    return Value.List(written(JungleArena.HalfSize), JungleArena.ArcherRadius, JungleArena.ArrowTicks);
                case "jungle.obstacles":
                    var obstacles = JungleArena.Obstacles.Select(each => Value.List(written(each.At), each.Radius));
                    return Value.List(obstacles.ToArray());
                case "jungle.advance":
                    Jungle.Archer before = Jungle.Wire.Archer.FromValue(args[0]);
                    Jungle.Archer after = new JungleArena().Advance(before, Jungle.Wire.Control.FromValue(args[1]));
                    return Value.List(Jungle.Wire.Archer.ToValue(after), JungleArena.HasLoosed(after));
                default: throw new InvalidDataException("no C# for " + call);
            }
        }

        private static List<JObject> Lines(string file) =>
            File.ReadLines("tests/vectors/" + file).Select(JObject.Parse).ToList();

        private static string Hex(IEnumerable<byte> bytes) => string.Concat(bytes.Select(each => each.ToString("x2")));

        private static Reader ReaderOf(byte[] bytes) => new Reader().Open(bytes, 0, bytes.Length);

        private static int Check<T>(string type, Codec<T> codec)
        {
            List<JObject> frames = Frames.FindAll(frame => type == null || (string)frame["type"] == type);
            T value = default;
            foreach (JObject frame in frames)
            {
                Value expected = ScriptedServer.ValueOf(frame["value"]);
                if (frame["patch"] != null)
                {
                    codec.Patch(ReaderOf(ScriptedServer.Encode(frame["patch"].ToString())), ref value);
                    Equal(codec.ToValue(value).ToString(), expected.ToString());
                }
                value = codec.FromValue(expected);
                byte[] bytes = ScriptedServer.Encode(codec, value);
                Equal(Hex(bytes), (string)frame["hex"]);
                Equal(codec.ToValue(codec.Read(ReaderOf(bytes))).ToString(), expected.ToString());
            }
            return frames.Count;
        }
    }
}
