using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Parlor.Tests
{
    /// <summary>The C++ and TypeScript tests read the same file.</summary>
    internal sealed class CompactVectorTests : CompactFixture
    {
        private static readonly List<Case> Cases =
            File.ReadLines("tests/vectors/patches.jsonl").Select(line => new Case(JObject.Parse(line))).ToList();

        private static readonly Game<EveryKind> Typed = new Game<EveryKind>("g", Codecs.Class(() => new EveryKind()));

        private enum Colour { Red, Green }

        public void EachPatchGivesItsValueOrClosesTheClient()
        {
            Expect(Cases.Any(each => each.After == null) && Cases.Any(each => each.IsOfEntities), "cases of each sort");
            foreach (Case each in Cases)
            {
                Begin(each);
                Apply(each, each.Patch);
                if (each.After == null) ExpectClosed(each.Name);
                else ExpectShown(each, each.After);
            }
        }

        public void EachPatchBuildsOnWhatAPlainPatchHasLeft()
        {
            foreach (Case each in Cases.Where(each => each.After != null && !each.IsOfEntities))
            {
                Enter(each.Type, each.After, isCumulative: each.IsCumulative);
                Push("patch", new Value { { "view", PlainPatch(each.After, each.Before) } });
                ExpectShown(each, each.Before);
                Tick(each.Patch);
                ExpectShown(each, each.After);
            }
        }

        public void EveryKindGoesIntoAFieldListInPlace()
        {
            Case all = Cases.Single(each => each.Name == "every kind changed");
            Begin(all);
            EveryKind view = Client.Room.View(Typed);
            object[] objects = { view, view.Spots, view.Counts, view.Last };
            Tick(all.Patch);
            ExpectShown(all, all.After);
            view = Client.Room.View(Typed);
            Expect(objects.SequenceEqual(new object[] { view, view.Spots, view.Counts, view.Last }), "no new ones");

            // A plain patch to another record leaves out what the two share, so the variant must have kept up.
            Push("patch", Json("{view: {v: {do: ['say'], x: [], y: [], words: ['hi']}}}"));
            Tick(FromHex("00 20  05 02 01 06"));
            Equal(Client.Room.View()["v"].ToString(), "{\"do\":\"say\",\"to\":3,\"words\":\"hi\"}");
            Tick(FromHex("40 00  03"));
            Equal((int)view.Colour, -1);
        }

        public void AMangledPatchIsAppliedOrClosesTheClient()
        {
            const int Seed = 17;
            var random = new Random(Seed);
            List<Case> typed = Cases.FindAll(each => each.Name == "every kind changed");
            List<Case> cases = Cases.Concat(Enumerable.Repeat(typed.Single(), 40)).ToList();
            int closed = 0, rounds = 40 * cases.Count;
            for (int round = 0; round < rounds; round++)
            {
                Case each = cases[round % cases.Count];
                Begin(each);
                if (typed.Contains(each)) Client.Room.View(Typed);
                Apply(each, Mangled(each.Patch, random));
                Apply(each, Mangled(each.Patch, random));
                if (Client.Status.State == LinkState.Online) continue;
                ExpectClosed($"seed {Seed}, round {round}");
                closed++;
            }
            Expect(closed > 0 && closed < rounds, $"both outcomes with seed {Seed}");
        }

        public void AMangledViewIsTakenOrClosesTheClient()
        {
            const int Seed = 18;
            var random = new Random(Seed);
            List<Case> cases = Cases.FindAll(each => each.After != null && !each.IsOfEntities);
            for (int round = 0; round < 30 * cases.Count; round++)
            {
                Case each = cases[round % cases.Count];
                var room = new Value { { "view", each.Before }, { "types", new Value { { "view", each.Type } } } };
                Connect();
                Script.SayFrame(Mangled(ScriptedServer.Encode(Codecs.Any, Value.List(2, 0, "view", room)), random));
                Tick(each.Patch);
                Push("patch", new Value { { "view", PlainPatch(each.After, each.Before) } });
                if (Client.Status.State == LinkState.Closed) ExpectClosed($"seed {Seed}, round {round}");
            }
        }

        private static byte[] Mangled(byte[] original, Random random)
        {
            var bytes = new List<byte>(original);
            for (int changes = 1 + random.Next(2); changes > 0; changes--)
            {
                int at = random.Next(bytes.Count + 1);
                byte other = (byte)random.Next(random.Next(2) == 0 ? 5 : 256);
                if (at == bytes.Count || random.Next(6) == 0) bytes.Insert(at, other);
                else if (random.Next(6) == 0) bytes.RemoveAt(at);
                else bytes[at] = other;
            }
            return bytes.ToArray();
        }

        /// <summary>Goes as deep into both values as it can.</summary>
        private static Value PlainPatch(Value before, Value after)
        {
            if (before.Kind == ValueKind.Map && after.Kind == ValueKind.Map)
            {
                var patch = new Value();
                foreach (var entry in before) patch[entry.Key] = Value.List();
                foreach (var entry in after) patch[entry.Key] = PlainPatch(before[entry.Key], entry.Value);
                return patch;
            }
            if (before.Kind != ValueKind.List || after.Kind != ValueKind.List) return Value.List(after);
            IEnumerable<Value> changes = after.AsList().SelectMany((item, index) =>
                new[] { index, PlainPatch(before.AsList().ElementAtOrDefault(index) ?? Value.Null, item) });
            return Value.List(after.AsList().Count, Value.List(changes.ToArray()));
        }

        /// <summary>Equal only for values with the same kinds and the same bits.</summary>
        private static string Exactly(Value value)
        {
            switch (value.Kind)
            {
                case ValueKind.Real: return "real " + BitConverter.DoubleToInt64Bits(value.AsDouble());
                case ValueKind.List: return "[" + string.Join(",", value.AsList().Select(Exactly)) + "]";
                case ValueKind.Map:
                    var sorted = value.OrderBy(entry => entry.Key, StringComparer.Ordinal);
                    return "{" + string.Join(",", sorted.Select(entry => entry.Key + ":" + Exactly(entry.Value))) + "}";
                default: return value.ToString();
            }
        }

        private static IEnumerable<byte> Varint(long number)
        {
            for (; number >= 0x80; number >>= 7) yield return (byte)(number & 0x7f | 0x80);
            yield return (byte)number;
        }

        /// <summary>Each entity of the vectors has a name, and at first a place that is not negative.</summary>
        private static IEnumerable<byte> Entering(KeyValuePair<string, Value> entity)
        {
            string name = entity.Value["name"].AsText();
            return Varint(4 * long.Parse(entity.Key) + 1)
                .Concat(Varint(name.Length))
                .Concat(name.Select(letter => (byte)letter))
                .Concat(entity.Value["at"].AsList().SelectMany(number => Varint(2 * number.AsLong())));
        }

        private void Begin(Case each)
        {
            if (each.IsOfEntities)
            {
                Enter(TypeOf("any"), Value.Null, each.Type, each.IsCumulative);
                TickEntities(each.Before.SelectMany(Entering).ToArray());
            }
            else
            {
                Enter(each.Type, each.Before, isCumulative: each.IsCumulative);
            }
            ExpectShown(each, each.Before);
        }

        private void Apply(Case each, byte[] patch)
        {
            if (each.IsOfEntities) TickEntities(patch);
            else Tick(patch);
        }

        private void ExpectShown(Case each, Value expected)
        {
            Expect(Client.Status.State == LinkState.Online, $"'{each.Name}' to pass: {Client.Status.Cause?.Message}");
            Value shown = each.IsOfEntities ? new Value() : Client.Room.View();
            foreach (var entity in Client.Entities(Untyped)) shown.Add(entity.Key.ToString(), entity.Value);
            Equal($"{each.Name}: {Exactly(shown)}", $"{each.Name}: {Exactly(expected)}");
        }

        private sealed class Case
        {
            public Case(JObject line)
            {
                Name = (string)line["name"];
                IsOfEntities = (string)line["of"] == "entities";
                IsCumulative = line["cumulative"] != null;
                Type = ScriptedServer.ValueOf(line["type"]);
                Before = Decode((string)line["before_hex"]);
                After = line["after"] == null ? null : Decode((string)line["after_hex"]);
                Patch = FromHex((string)line["patch"]);
            }

            public string Name { get; }

            public bool IsOfEntities { get; }

            public bool IsCumulative { get; }

            public Value Type { get; }

            public Value Before { get; }

            /// <summary>Null if the patch must be refused.</summary>
            public Value After { get; }

            public byte[] Patch { get; }

            private static Value Decode(string hex) =>
                Codecs.Any.Read(new Reader().Open(FromHex(hex), 0, hex.Length / 2));
        }

        private sealed class Move : Record
        {
            private int _x, _y;

            public override void Visit(ref Fields fields)
            {
                fields.Do("move");
                fields.Add("x", ref _x, Codecs.Int);
                fields.Add("y", ref _y, Codecs.Int);
            }
        }

        /// <summary>Its fields are in another order than the vector's, and it lacks some choices.</summary>
        private sealed class EveryKind : Record
        {
            public List<Vec> Spots;
            public Dictionary<string, int> Counts;
            public Record Last;
            public Colour Colour;

            private static readonly Codec<Colour> ColourCodec =
                Codecs.Enum(index => (Colour)index, value => (int)value, "red", "green");

            private bool _flag;
            private int _small;
            private long _large;
            private double _real, _hundredths;
            private string _text;
            private Value _any, _empty;
            private int? _goes, _comes;

            public override void Visit(ref Fields fields)
            {
                fields.Add("v", ref Last, Codecs.Variant(name => name == "move" ? new Move() : null));
                fields.Add("s", ref Spots, Codecs.List(Codecs.Struct<Vec>(packed: true)));
                fields.Add("m", ref Counts, Codecs.Map(Codecs.Int));
                fields.Add("c", ref Colour, ColourCodec);
                fields.Add("b", ref _flag, Codecs.Bool);
                fields.Add("i", ref _small, Codecs.Int);
                fields.Add("l", ref _large, Codecs.Long);
                fields.Add("f", ref _real, Codecs.Double);
                fields.Add("h", ref _hundredths, Codecs.Double);
                fields.Add("t", ref _text, Codecs.Text);
                fields.Add("a", ref _any, Codecs.Any);
                fields.Add("e", ref _empty, Codecs.Any);
                fields.Add("o", ref _goes, Codecs.OptionalInt);
                fields.Add("n", ref _comes, Codecs.OptionalInt);
            }
        }
    }
}
