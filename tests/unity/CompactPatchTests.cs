using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>What the vectors do not show: the link, the game's own objects, and the limits.</summary>
    internal sealed class CompactPatchTests : CompactFixture
    {
        private static readonly Value Int32 = TypeOf("int32");
        private static readonly Game<Score> ScoreGame = new Game<Score>("g", Codecs.Class(() => new Score()));

        private static readonly Value ScoreType = RecordOf(new Value
        {
            { "points", TypeOf("int64") },
            { "x", Json("{kind: 'real', scale: 100}") },
            { "trail", TypeOf("list", Int32) },
            { "counts", TypeOf("map", Int32) },
            { "bonus", TypeOf("optional", Int32) },
        });

        public void TheHelloAsksForThemAndAnOlderServerMayAnswerInThePlainForm()
        {
            Connect();
            byte[] hello = Script.Frames[0];
            Equal(
                Codecs.Any.Read(new Reader().Open(hello, 4, hello.Length - 4)).ToString(),
                "[0,{\"patches\":\"compact\",\"protocol\":1}]");
            Push("view", Json("{room: 'r', game: 'g', view: {points: 1}}"));
            Push("tick", Json("[1, {points: [2]}, 0, 0, [7, [{a: 1}]]]"));
            Equal(Client.Room.View(ScoreGame).Points, 2);
            Equal(Client.Entities(Untyped).Single().Key, 7);
        }

        public void WhatTheGameDoesToItsViewDoesNotMakeItDrift()
        {
            Score score = EnterWithScore();
            score.Points = -50;
            score.X = 0;
            score.Trail.Clear();
            score.Counts = null;
            score.Bonus = null;
            Tick(FromHex("1f  02  02  03 00 01 01 02 00  03 01 61 02 00  02 02"));
            Equal(score.Points, 11);
            Equal(score.X, (float)1000000.02);
            Sequence(score.Trail, 1, 3, 3);
            Sequence(score.Counts.Values, 6, 8);
            Equal(score.Bonus, 5);

            // As with plain patches, a field that a tick does not change stays as the game left it.
            score.Points = -50;
            for (int tick = 0; tick < 100; tick++) Tick(FromHex("02 02"));
            Equal(score.Points, -50);
            Equal(score.X, (float)1000001.02);
        }

        public void ANumberThatItsFieldCannotHoldClosesTheClient()
        {
            EnterWithScore();
            Tick(FromHex("01  80 80 80 80 10"));
            Expect(ExpectClosed("an int cannot hold it").EndsWith("a number is too large"), "the reason");
        }

        public void AKeyCanComeTwiceInOnePatch()
        {
            Enter(TypeOf("map", RecordOf(new Value { { "x", Int32 }, { "y", Int32 } })), Json("{a: {x: 1, y: 1}}"));
            Tick(FromHex("03 01 61 01 02  03 01 61 02 04  02 01 62 00 00  01 01 62  00"));
            Equal(Client.Room.View().ToString(), "{\"a\":{\"x\":2,\"y\":3}}");
        }

        public void AFieldThatWasOmittedComesAndGoes()
        {
            Value type = RecordOf(new Value { { "text", TypeOf("optional", TypeOf("text")) }, { "page", Int32 } });
            type.Add("omits_nulls", true);
            Enter(type, Json("{page: 1}"));
            OddGame.Note note = Client.Room.View(new Game<OddGame.Note>("g", OddGame.Wire.Note));
            Tick(FromHex("03  01 01 61  02"));
            Equal($"{note.Text} {note.Page}", "a 2");
            Tick(FromHex("01  00"));
            Equal(note.Text, null);
        }

        public void APatchThatReplacesTheRoomIsBuiltOn()
        {
            Score score = EnterWithScore();
            Push("patch", Json("[{room: 'r', game: 'g', view: {points: 70}}]"));
            Tick(FromHex("01 02"));
            Equal(score.Points, 71);
        }

        public void AMalformedPatchClosesTheClientForGoodAndLeavesItsViewAlone()
        {
            Score score = EnterWithScore();
            Call<Value> waiting = Client.Call("room.view").Then(null, _ => { });
            Tick(FromHex("03 02"));
            Equal(
                ExpectClosed("it is cut short"),
                "a frame from the server cannot be read: a compact patch is malformed: it ends too soon");
            Equal(waiting.Error.Code, "bad_frame");
            Equal(score.Points, 10);
            Script.Now += 60000;
            Frame();
            Equal(Links, 1);
        }

        public void ACompactTickNeedsItsTypes()
        {
            EnterWithScore();
            Push("view", Json("{room: 'r', game: 'g', view: {points: 1}}"));
            Tick(new byte[0]);
            ExpectClosed("the last view had no types");

            EnterWithScore();
            TickEntities(FromHex("05 00"));
            ExpectClosed("entities have no type");

            EnterWithScore();
            Push("tick", Json("[1, {points: [2]}]"));
            Tick(FromHex("01 02"));
            ExpectClosed("a plain tick came between");
        }

        public void MalformedTypesCloseTheClient()
        {
            Value[] types =
            {
                7,
                new Value(),
                TypeOf("float"),
                TypeOf("list"),
                TypeOf("map", Int32, Int32),
                TypeOf("variant", Int32),
                TypeOf("variant", TypeOf("record")),
                TypeOf("variant", Json("{kind: 'record', tag: 'a', packed: true}")),
                Json("{kind: 'record', tag: 'a'}"),
                Json("{kind: 'record', fields: [{name: 'a'}]}"),
                Json("{kind: 'real', scale: -1}"),
                Json("{kind: 'choice', choices: [1]}"),
                Nested(17, type => TypeOf("optional", type)),
                RecordOf(new Value { { new string('n', 96 << 10), Int32 } }),
            };
            foreach (Value type in types)
            {
                Enter(type, Value.Null);
                ExpectClosed(type.ToString());
            }
            Enter(Nested(16, type => TypeOf("optional", type)), Value.Null);
            Equal(Client.Status.State, LinkState.Online);
        }

        public void ASmallPushCannotStandForAHugeValue()
        {
            // The patch adds 32,768 items of one byte each.
            byte[] patch = FromHex("80 80 02  80 80 02  00").Concat(Enumerable.Repeat((byte)1, 1 << 15)).ToArray();
            string longName = new string('n', 90000);
            Value[] items =
            {
                Nested(15, type => RecordOf(new Value { { "a", type } })),
                RecordOf(new Value { { longName, Int32 } }),
                new Value { { "kind", "choice" }, { "choices", Value.List(longName) } },
            };
            foreach (Value item in items)
            {
                Enter(TypeOf("list", item), Value.List());
                ExpectBounded(() => Tick(patch));
            }

            Value wide = RecordOf(Enumerable.Range(0, 1000).ToDictionary(index => "f" + index, _ => Int32));
            Value emptyRecords = Value.List(Enumerable.Repeat(new Value(), 9000).ToArray());
            ExpectBounded(() => Enter(TypeOf("list", wide), emptyRecords));
        }

        public void ASteadyStateAllocatesNothing()
        {
            Score score = EnterWithScore(Json("{kind: 'record', packed: true, fields: [" +
                "{name: 'x', type: {kind: 'int32'}}, {name: 'y', type: {kind: 'int32'}}]}"));
            Entities<Vec> entities = Client.Entities(
                new World<Value, Value, Vec, Value, Value>("g", null, null, Jungle.Wire.Vec, null, null));
            int changes = 0;
            entities.Changed.Subscribe(_ => changes++);

            // A list grows and shrinks, a value comes and goes, and so does an entity.
            Value[] pushes =
            {
                Value.List("tick", Value.List(
                    1, FromHex("1f  02  02  04 01 00 02  03 01 62 02 00  00"), 0, 0, FromHex("05 02 02"))),
                Value.List("patch", Json("{view: {points: [3], counts: {a: [1]}, trail: [4, [0, [9]]]}}")),
                Value.List("tick", Value.List(2, FromHex("15  02  03 00 00  01 02"), 0, 0, FromHex("06 03 02 02  04"))),
            };
            byte[][] frames = pushes
                .Select(push => ScriptedServer.Encode(Codecs.Any, Value.List(2, 0, push[0], push[1])))
                .ToArray();
            long bytes = 0;
            for (int round = 0; round < 10; round++)
            {
                foreach (byte[] frame in frames) Script.SayFrame(frame);
                long before = GC.GetAllocatedBytesForCurrentThread();
                Client.Poll();
                if (round > 0) bytes += GC.GetAllocatedBytesForCurrentThread() - before;
            }
            Equal(changes, 10);
            Equal(score.Counts["b"], 18);
            Equal(score.Points, 4);
            Equal(bytes, 0);
        }

        public void WhatACumulativeTickRepeatsIsSilentAndAllocatesNothing()
        {
            Value entity = RecordOf(new Value
            {
                { "name", TypeOf("text") }, { "hp", TypeOf("optional", Int32) },
                { "bag", TypeOf("map", Int32) }, { "path", TypeOf("list", Int32) },
            });
            Enter(TypeOf("any"), Value.Null, entity, isCumulative: true);
            Entities<Value> entities = Client.Entities(Untyped);
            var events = new List<string>();
            entities.Entered.Subscribe(each => events.Add("entered " + each.Value));
            entities.Changed.Subscribe(each => events.Add("changed " + each.Value));
            entities.Left.Subscribe(each => events.Add("left"));

            string[][] steps =
            {
                new[] { "05 0161 0102 02016b04016c06 0108", "entered {bag:{k:2,l:3},hp:1,name:a,path:[4]}" },
                new[] { "06 02 02 0a", "changed {bag:{k:2,l:3},hp:5,name:a,path:[4]}" },
                new[] { "05 0161 010a 01016b04 0108", "changed {bag:{k:2},hp:5,name:a,path:[4]}" },
                new[] { "05 0161 00 01016b04 0108", "changed {bag:{k:2},hp:null,name:a,path:[4]}" },
                new[] { "06 08 02 01 00 00", "changed {bag:{k:2},hp:null,name:a,path:[4,0]}" },
                new[] { "05 0161 00 01016b04 0108", "changed {bag:{k:2},hp:null,name:a,path:[4]}" },
                new[] { "06 01 0162", "changed {bag:{k:2},hp:null,name:b,path:[4]}" },
                new[] { "04", "left" },
            };
            int tick = 0;
            foreach (string[] step in steps)
            {
                long bytes = 0;
                for (int round = 0; round < 3; round++)
                {
                    Value push = Value.List(++tick, new byte[0], 0, 0, FromHex(step[0]));
                    Script.SayFrame(ScriptedServer.Encode(Codecs.Any, Value.List(2, 0, "tick", push)));
                    long before = GC.GetAllocatedBytesForCurrentThread();
                    Client.Poll();
                    bytes = GC.GetAllocatedBytesForCurrentThread() - before;
                }
                Equal(string.Join("; ", events).Replace("\"", ""), step[1]);
                Equal(bytes, 0);
                events.Clear();
            }
        }

        private static Value Nested(int depth, Func<Value, Value> wrap) =>
            depth == 1 ? Int32 : wrap(Nested(depth - 1, wrap));

        private void ExpectBounded(Action push)
        {
            long before = GC.GetAllocatedBytesForCurrentThread();
            push();
            Expect(GC.GetAllocatedBytesForCurrentThread() - before < 40 << 20, "a bounded allocation");
            Expect(ExpectClosed("the value is too large").Contains("a push "), "the limit as the reason");
        }

        private Score EnterWithScore(Value entityType = null)
        {
            Value view = Json("{points: 10, x: 1000000.01, trail: [1, 2, 3], counts: {a: 5, b: 8}, bonus: 4}");
            Enter(ScoreType, view, entityType);
            return Client.Room.View(ScoreGame);
        }

        /// <summary>Its numbers are narrower than the server's.</summary>
        private sealed class Score : Record
        {
            public int Points;
            public float X;
            public List<int> Trail;
            public Dictionary<string, int> Counts;
            public int? Bonus;

            private static readonly Codec<Dictionary<string, int>> CountsCodec = Codecs.Map(Codecs.Int);

            public override void Visit(ref Fields fields)
            {
                double x = X;
                fields.Add("x", ref x, Codecs.Double);
                X = (float)x;
                fields.Add("points", ref Points, Codecs.Int);
                fields.Add("trail", ref Trail, Codecs.Ints);
                fields.Add("counts", ref Counts, CountsCodec);
                fields.Add("bonus", ref Bonus, Codecs.OptionalInt);
            }
        }
    }
}
