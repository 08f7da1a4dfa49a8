using System;
using System.Linq;

namespace Parlor.Tests.Generator;

/// <summary>What the generated codecs write and read, and how it is described.</summary>
public static class WireTests
{
    private const string Cards = """
        public enum Suit { Clubs = 1, RedHearts }
        public class Card { public Suit Suit; public int Rank { get; set; } }
        public abstract class Item { public int Weight; }
        public class LongSword : Item { public int Edge; }
        public class Bag : Item { public List<Item> Items = new List<Item>(); }
        """;

    public static void ScalarsKeepTheirEnds()
    {
        var game = BuiltFolder.Of("""
            [Flags] public enum Marks : byte { A = 1, B = 128 }
            public class View
            {
                public bool On; public sbyte A; public byte B; public short C; public ushort D; public int E;
                public uint F; public long G; public ulong H; public char I, J, K; public float L; public double M;
                public string N; public Fixed O; public Marks P; public Value Q; public int? R, S; internal int @class;
            }
            """);
        const string json = "{'on':true,'a':-128,'b':255,'c':-32768,'d':65535,'e':-2147483648,'f':4294967295," +
            "'g':-9223372036854775808,'h':18446744073709551615,'i':'x','j':'é','k':'棋','l':0.5,'m':0.1,'n':'五子😀'," +
            "'o':-1.52587890625E-05,'p':129,'q':{'z':[1,null]},'r':null,'s':7,'class':1}";
        Expect.Equal(json, game.Send(game.Receive("View", json)));
        Expect.Contains("{'name':'f','type':{'kind':'int64'}}", game.Describe("View")!);
        Expect.Contains("{'name':'h','type':{'kind':'int64','exceeds_int64':true}}", game.Describe("View")!);
        Expect.Contains("{'name':'o','type':{'kind':'real','scale':65536}}", game.Describe("View")!);
    }

    public static void AnEntryIsWrittenAsItsKeyAndItsNumberAre()
    {
        int[] numbers = [int.MinValue, -33, -32, -1, 0, 127, 128, 255, 256, 65535, 65536, int.MaxValue];
        foreach (string key in new[] { "", "x", "xé", new string('k', 31), new string('k', 32) })
        {
            foreach ((int number, int used) in numbers.SelectMany(n => Enumerable.Range(88, 42).Select(at => (n, at))))
            {
                Writer fast = new(), slow = new();
                fast.Reserve(used);
                fast.Entry(key, number);
                slow.Text(key).Integer(number);
                Expect.True(fast.Bytes[used..fast.Length].SequenceEqual(slow.Bytes[..slow.Length]), $"{key} {number}");
            }
        }
    }

    public static void CollectionsAndVariantsGoBothWays()
    {
        var game = BuiltFolder.Of(Cards + """
            public class Box<T> { public T Held; }
            public class View
            {
                public Card?[] Trick; public int[,] Board; public Queue<int> Queue; public Stack<int> Stack;
                public OrderedSet<string> Set; public OrderedMap<long, Suit> ById; public OrderedMap<Suit, int> BySuit;
                public Dictionary<string, Vec> Places; public (int Row, string Name) Pair; public FixedVec3 At;
                public Item Item; public Box<Card?> Box;
            }
            """);
        const string json = "{'trick':[null,{'suit':'red_hearts','rank':3}],'board':[[1,2,3],[4,5,6]],'queue':[1,2]," +
            "'stack':[3,4],'set':['b','a'],'by_id':{'70':'clubs','-9223372036854775808':'clubs','0':''}," +
            "'by_suit':{'red_hearts':1},'places':{'p':[1,2]},'pair':[1,'x'],'at':[1.5,2,-3]," +
            "'item':{'do':'bag','weight':1,'items':[{'do':'long_sword','weight':2,'edge':3}]},'box':{'held':null}}";
        Expect.Equal(json, game.Send(game.Receive("View", json)));
    }

    public static void ADescriptionHasWhatClientsNeed()
    {
        var game = BuiltFolder.Of(Cards + """
            public class Options { public int Size; }
            public class View { public Item? Held; [Rounded(100)] public float[] Xs; }
            public class Aim : Command { [Between(-5, 5)] public Vec? To; public Suit Suit = Suit.Clubs; }
            public class GameOver : RoomEvent { }
            """);
        const string weight = "{'name':'weight','type':{'kind':'int32'}}";
        Expect.Equal(
            "{'kind':'record','name':'View','fields':[{'name':'held','type':{'kind':'optional','parts':[" +
            "{'kind':'variant','parts':[{'kind':'record','name':'LongSword','tag':'long_sword','fields':[" + weight +
            ",{'name':'edge','type':{'kind':'int32'}}]},{'kind':'record','name':'Bag','tag':'bag','fields':[" + weight +
            ",{'name':'items','type':{'kind':'list','parts':[{'kind':'variant','parts':[" +
            "{'kind':'record','name':'LongSword','tag':'long_sword','is_reference':true}," +
            "{'kind':'record','name':'Bag','tag':'bag','is_reference':true}]}]}}]}]}]}}," +
            "{'name':'xs','type':{'kind':'list','parts':[{'kind':'real','scale':100}]}}]}",
            game.Describe("View"));
        const string ranged = "{'kind':'int32','min':-5,'max':5}";
        Expect.Equal(
            "{'kind':'variant','parts':[{'kind':'record','name':'Aim','tag':'aim','fields':[{'name':'to','type':" +
            "{'kind':'optional','parts':[{'kind':'record','name':'Vec','packed':true,'fields':[" +
            $"{{'name':'x','type':{ranged}}},{{'name':'y','type':{ranged}}}]}}]}}}},{{'name':'suit','type':" +
            "{'kind':'choice','name':'Suit','choices':['clubs','red_hearts']},'has_default':true}]}]}",
            game.Describe("Command"));
        Expect.Contains("'has_default':true", game.Describe("Options")!);
        Expect.Equal(
            "{'kind':'variant','parts':[{'kind':'record','name':'GameOver','tag':'game_over','fields':[]}]}",
            game.Describe("RoomEvent"));
    }

    public static void TypesThatAllHoldEachOtherHaveAShortDescription()
    {
        string fields = string.Concat(Enumerable.Range(0, 12).Select(n => $"public T{n}? F{n}; "));
        string types = string.Concat(Enumerable.Range(0, 12).Select(n => $"public class T{n} {{ {fields} }} "));
        var game = BuiltFolder.Of(types + "public class View { public T0 T; }");
        Expect.True(game.Describe("View")!.Length < 400000, "a limit");
    }

    public static void NamesBecomeSnakeCase()
    {
        var game = BuiltFolder.Of("public class View { public int HPBonus, Player2Score, ID, MAX_HP, isOn, 分数; }");
        Expect.Equal(
            "{'hp_bonus':0,'player2_score':0,'id':0,'max_hp':0,'is_on':0,'分数':0}",
            BuiltFolder.Written(game.Rules.BlankView));
    }

    public static void WhatCannotBeSentThrowsWithItsPath()
    {
        var game = BuiltFolder.Of(
            Cards + """
            public class Trick { public Card Led = new Card(); public Trick? Next; }
            public class View
            {
                public List<Trick> Tricks = new List<Trick> { new Trick(), new Trick() };
                public OrderedMap<string, float> Speeds = new OrderedMap<string, float>();
                public Item Item = new LongSword(); public Value Extra; public Fixed Far;
            }
            """,
            """
            public static View Broken(int how)
            {
                var view = new View();
                if (how == 0) view.Tricks[1].Led = null;
                if (how == 1) view.Speeds["ann"] = float.NaN;
                if (how == 2) view.Item = null;
                if (how == 3) view.Extra = new Value { { "a", Value.List(double.PositiveInfinity) } };
                if (how == 4) view.Tricks[0].Led.Suit = (Suit)9;
                if (how == 5) view.Far = Fixed.FromRaw(long.MaxValue);
                if (how == 6) view.Tricks[0].Next = view.Tricks[0];
                if (how == 7) (view.Extra = new Value())["me"] = view.Extra;
                return view;
            }
            """);
        var writer = new Writer();
        string Fault(int how) =>
            Expect.Throws<InvalidOperationException>(
                () => game.Manifest.Codecs.Write(writer, game.Call("Broken", how))).Message;
        Expect.Equal("Tricks[1].Led is null; declare it as Card?", Fault(0));
        Expect.Equal("Speeds[ann] is not a finite number", Fault(1));
        Expect.Equal("Item is null; declare it as Item?", Fault(2));
        Expect.Equal("Extra[a][0] is not a finite number", Fault(3));
        Expect.Contains("Tricks[0].Led.Suit is 9, which has no name", Fault(4));
        Expect.Contains("Far is more than 10^15 steps", Fault(5));
        Expect.Contains(".Next.Led nests deeper than 32", Fault(6));
        Expect.Contains("[me][me] nests deeper than 32", Fault(7));
        Expect.Equal(0, writer.Depth);
    }

    public static void NullsRoundingAndHalfPairsAreMended()
    {
        var game = BuiltFolder.Of(
            """
            public class View
            {
                public string Name; public string? Title; public List<int> Scores;
                public int[,] Board; public char Half;
                public string Cut; [Rounded(100)] public double A, B, C; [Rounded(1)] public double D, E;
            }
            """,
            """
            public static View Make() => new View
            {
                Half = '\ud83d', Cut = "a\ud83d", A = 1.2345, B = -0.001, C = -0.125, D = 0.49999999999999994, E = 2.5,
            };
            """);
        Expect.Equal(
            "{'name':'','title':null,'scores':[],'board':[],'half':'\ufffd','cut':'a\ufffd'," +
            "'a':1.23,'b':0,'c':-0.13,'d':0,'e':3}",
            game.Send(game.Call("Make")));
    }

    public static void ABlankHasAValueForEachNullThatIsNotAllowed()
    {
        var game = BuiltFolder.Of(Cards + """
            public abstract class Sum { }
            public class Plus : Sum { public Sum Left; }
            public class Zero : Sum { }
            public class View { public Card[] Trick = new Card[1]; public Card? Top; public Sum Sum; public int N = 3; }
            public class Options { public Card Card; public string Name; public int Size = 9; }
            """);
        Expect.Equal(
            "{'trick':[{'suit':'','rank':0}],'top':null,'sum':{'do':'zero'},'n':3}",
            BuiltFolder.Written(game.Rules.BlankView));
        string Completed(string json) =>
            BuiltFolder.Written(output => game.Rules.CompleteOptions(BuiltFolder.ReaderOf(json), output));
        const string defaults = "{'card':{'suit':'','rank':0},'name':'','size':9}";
        Expect.Equal(defaults, Completed("{'other':1}"));
        Expect.Equal(defaults, Completed(defaults));
        Expect.Equal("{'card':{'suit':'','rank':2},'name':'','size':5}", Completed("{'size':5,'card':{'rank':2}}"));
    }

    public static void ReadingLeavesAnInitialValueThatIsSharedAlone()
    {
        var game = BuiltFolder.Of(
            Cards + "public class View { public Card A = Demo.Back, B = Demo.Back; }",
            "public static readonly Card Back = new Card();");
        Expect.Equal(
            "{'a':{'suit':'clubs','rank':1},'b':{'suit':'','rank':0}}",
            game.Send(game.Receive("View", "{'a':{'suit':'clubs','rank':1}}")));
    }

    public static void AClientsCommandIsChecked()
    {
        var game = BuiltFolder.Of(Cards + """
            public class Mark : Command { [Between(0, 8)] public int Cell = -1; public int Times = 1; }
            public class Play : Command { public List<Card> Cards; public string? Say; }
            public class Give : Command { public Item Item; }
            public class Odd : Command
            {
                public byte? B; public float? F; public ulong? U; public char? C; public bool? On; public Fixed? X;
                [Between(-1, 1)] public FixedVec2? Stick; public int[,]? Grid; public OrderedMap<byte, int>? Map;
                public Value? Any;
            }
            """);
        string? Fault(string json)
        {
            Rules.Refusal refusal = game.Rules.Check(game.Restore([0x91, 0x80]), 0, BuiltFolder.ReaderOf(json), null);
            Expect.Equal("bad_argument", refusal?.Code ?? "bad_argument");
            return refusal?.Message;
        }
        (string Json, string? Fault)[] cases =
        [
            ("{'do':'mark','cell':8,'at':3}", null),
            ("{'cell':4.0,'do':'mark'}", null),
            ("{'do':'play','cards':[]}", null),
            ("{'do':'odd','b':255,'f':1,'u':18446744073709551615,'stick':[1,-0.5],'map':{'255':1},'any':[{}]}", null),
            ("{'do':'mark','cell':9}", "cell: expected a number from 0 to 8"),
            ("{'do':'mark','cell':18446744073709551615}", "cell: expected a number from 0 to 8"),
            ("{'do':'mark','cell':1.5}", "cell: expected a whole number"),
            ("{'do':'mark','cell':null}", "cell: expected a whole number"),
            ("{'do':'mark'}", "cell: missing"),
            ("{'do':'mark','cell':1,'cell':2}", "cell: given twice"),
            ("{'do':'mark','cell':1,'times':2147483648}", "times: expected a number from -2147483648 to 2147483647"),
            ("{'do':'fly'}", "do: expected one of: mark play give odd"),
            ("{'do':7}", "do: expected one of: mark play give odd"),
            ("{}", "do: expected one of: mark play give odd"),
            ("null", "expected a map"),
            ("{'do':'play','cards':null}", "cards: expected a list"),
            ("{'do':'play','cards':[null]}", "cards[0]: expected a map"),
            ("{'do':'play','cards':[{'suit':'','rank':1}]}", "cards[0].suit: expected one of: clubs red_hearts"),
            ("{'do':'play','cards':[],'say':1}", "say: expected text"),
            ("{'do':'give','item':{'do':'item'}}", "item.do: expected one of: long_sword bag"),
            ("{'do':'odd','b':-1}", "b: expected a number from 0 to 255"),
            ("{'do':'odd','u':-1}", "u: expected a number from 0 to 18446744073709551615"),
            ("{'do':'odd','f':1e39}", "f: expected a number that fits a float"),
            ("{'do':'odd','x':1e30}", "x: expected a number from -15258789062.5 to 15258789062.5"),
            ("{'do':'odd','c':'😀'}", "c: expected one character"),
            ("{'do':'odd','c':''}", "c: expected one character"),
            ("{'do':'odd','on':0}", "on: expected true or false"),
            ("{'do':'odd','stick':[0,1.5]}", "stick: expected a number from -1 to 1"),
            ("{'do':'odd','stick':[0]}", "stick: expected a list of 2"),
            ("{'do':'odd','grid':[[1],[]]}", "grid: expected rows of one length"),
            ("{'do':'odd','map':{'256':1}}", "map: expected keys of the type Byte"),
            ("{'do':'odd','map':{'01':1}}", "map: expected keys of the type Byte"),
            ("{'do':'odd','map':{'-1':1}}", "map: expected keys of the type Byte"),
            ("{'do':'odd','map':{'1':true}}", "map[1]: expected a whole number"),
        ];
        foreach ((string json, string? fault) in cases) Expect.Equal($"{json} {fault}", $"{json} {Fault(json)}");

        string bags = string.Concat(Enumerable.Repeat("{'do':'bag','weight':1,'items':[", 20));
        string ends = string.Concat(Enumerable.Repeat("]}", 20));
        Expect.Contains("values nest deeper than 32", Fault($"{{'do':'give','item':{bags}{ends}}}")!);
        Expect.Contains(
            "values nest deeper than 32", Fault($"{{'do':'odd','any':{new string('[', 40)}{new string(']', 40)}}}")!);
    }
}
