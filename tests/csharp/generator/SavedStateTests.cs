using System;
using System.Linq;

namespace Parlor.Tests.Generator;

public static class SavedStateTests
{
    private const string Everything = """
        public enum Suit { Clubs, Hearts }
        public class Item { public State Owner; }
        public class Sword : Item { public int Edge; }
        public record Key { public int Number; public OrderedSet<Key> In; public override int GetHashCode() => Number;
            public virtual bool Equals(Key other) => Number == other?.Number; }
        public struct Tree { public List<Tree> Branches; }
        public class State
        {
            public string Null = "initial", Half, Long; public char Unit; public List<int> NoList = new List<int>();
            public double NaN, MinusZero; [Rounded(1)] public float Exact; public Fixed Far; public ulong Large;
            public Suit Unnamed; public Suit? Named; public Item[] Items; public Sword Sword; public int[] A, B, Empty;
            public Queue<int> Queue; public Stack<int> Stack; public OrderedMap<string, Item> Map; public Key Key;
            public int[,] Grid, NoRows; public Value Any, NoValue, NullValue; public Tree Tree; public (int, Vec) Pair;
        }
        """;

    private const string MakeEverything = """
        public static State Make()
        {
            var s = new State { Null = null, NoList = null };
            (s.Half, s.Long, s.Unit) = ("a\udc00😀", new string('é', 70000), '\ud800');
            (s.NaN, s.MinusZero, s.Exact, s.Far) = (double.NaN, -0.0, 0.1f, Fixed.FromRaw(long.MinValue + 1));
            (s.Large, s.Unnamed, s.Named) = (ulong.MaxValue, (Suit)(-7), Suit.Hearts);
            s.Sword = new Sword { Owner = s, Edge = 3 };
            s.Items = new[] { null, s.Sword, new Item() };
            s.A = s.B = new[] { 1 };
            s.Empty = new int[0];
            (s.Queue, s.Stack) = (new Queue<int>(new[] { 1, 2 }), new Stack<int>(new[] { 1, 2 }));
            s.Map = new OrderedMap<string, Item> { ["z"] = null, ["y"] = s.Items[2], ["x"] = s.Sword };
            s.Map.Remove("z");
            s.Map["z"] = null;
            s.Key = new Key { In = new OrderedSet<Key>(), Number = 5 };
            s.Key.In.Add(s.Key);
            (s.Grid, s.NoRows) = (new[,] { { 1, 2, 3 }, { 4, 5, 6 } }, new int[0, 4]);
            s.Any = new Value { { "b", new byte[] { 0, 1 } } };
            s.Any["a"] = Value.List(double.NaN, "\ud800", Value.Null, null, 2);
            s.Any["me"] = s.Any;
            s.NullValue = Value.Null;
            s.Tree.Branches = new List<Tree>();
            s.Tree.Branches.Add(s.Tree);
            s.Pair = (1, new Vec(2, 3));
            return s;
        }

        public static bool[] Facts(State s) => new[]
        {
            s.Null == null && s.Half == "a\udc00😀" && s.Long.Length == 70000 && s.Unit == '\ud800' && s.NoList == null,
            double.IsNaN(s.NaN) && 1 / s.MinusZero < 0 && s.Exact == 0.1f && s.Far.Raw == long.MinValue + 1,
            s.Large == ulong.MaxValue && s.Unnamed == (Suit)(-7) && s.Named == Suit.Hearts,
            s.Items[0] == null && s.Items[1] == s.Sword && s.Sword.Owner == s && s.Items[2].GetType() == typeof(Item),
            s.A == s.B && s.Empty.Length == 0 && s.Queue.Peek() == 1 && s.Stack.Peek() == 2,
            string.Concat(s.Map.Keys) == "yxz" && s.Map["x"] == s.Sword && s.Map["y"] == s.Items[2],
            s.Key.In.Contains(s.Key) && s.Grid[1, 0] == 4 && s.NoRows.GetLength(1) == 4,
            s.Any["me"] == s.Any && s.Any.First().Value.AsBytes()[1] == 1 && s.Any["a"][1].AsText() == "\ud800",
            s.Any["a"][2].IsNull && s.Any["a"][3] == null && s.NoValue == null && s.NullValue.IsNull,
            s.Tree.Branches[0].Branches == s.Tree.Branches && s.Pair == (1, new Vec(2, 3)),
        };
        """;

    public static void ItIsRestoredExactly()
    {
        var game = BuiltFolder.Of(Everything, MakeEverything);
        byte[] saved = game.Save(game.Call("Make"));
        object restored = game.Restore(saved);
        Expect.Equal(-1, Array.IndexOf((bool[])game.Call("Facts", restored), false));
        Expect.True(saved.SequenceEqual(game.Save(restored)), "the same bytes");
    }

    public static void TheRuntimesOneEmptyArrayLeavesNoTrace()
    {
        var game = BuiltFolder.Of(
            "public class State { public int[] A, B; }",
            """
            public static State Make(bool one) =>
                new State { A = Array.Empty<int>(), B = one ? Array.Empty<int>() : new int[0] };
            """);
        Expect.True(
            game.Save(game.Call("Make", true)).SequenceEqual(game.Save(game.Call("Make", false))), "the same bytes");
    }

    public static void ItHasNoLimitOnDepth()
    {
        const string cell = "public class Cell { public int Id; public List<Cell> Near = new List<Cell>(); }";
        const string members = """
            public static State Make()
            {
                Cell[] all = Enumerable.Range(0, 50000).Select(id => new Cell { Id = id }).ToArray();
                foreach (Cell cell in all)
                {
                    cell.Near.AddRange(new[] { 1, 200, 49999 }.Select(far => all[(cell.Id + far) % 50000]));
                }
                return new State { Last = all[49999] }.With(all[0]);
            }

            public static bool IsWhole(State state)
            {
                var all = new List<Cell> { state.Last.Near[0] };
                while (all.Count < 50000) all.Add(all[all.Count - 1].Near[0]);
                return all[49999] == state.Last &&
                    all.Select((cell, id) => cell.Id == id && cell.Near[1] == all[(id + 200) % 50000]).All(ok => ok);
            }
            """;
        var game = BuiltFolder.Of(
            cell + "public class State { public Cell A, Last; public State With(Cell c) { A = c; return this; } }",
            members);
        byte[] saved = game.Save(game.Call("Make"));
        object restored = game.Restore(saved);
        Expect.Equal(true, game.Call("IsWhole", restored));
        Expect.True(saved.SequenceEqual(game.Save(restored)), "the same bytes");

        var later = BuiltFolder.Of(
            cell + "public class State { public Cell Last; public State With(Cell c) => this; }", members);
        Expect.Equal(true, later.Call("IsWhole", later.Restore(saved)));
    }

    public static void ALaterVersionMatchesFieldsByName()
    {
        var first = BuiltFolder.Of(
            """
            public enum Suit { Clubs, Hearts }
            public class Card { public int Rank; public List<int> Marks = new List<int> { 4 }; }
            public class State { public List<Card> Gone; public List<int> Marks; public Card Top, Same;
                public Suit Suit; public int Score; }
            """,
            """
            public static State Make()
            {
                var card = new Card { Rank = 9 };
                return new State { Gone = new List<Card> { card }, Marks = card.Marks, Top = card, Same = card,
                    Suit = Suit.Hearts, Score = 5 };
            }
            """);
        var later = BuiltFolder.Of(
            """
            public enum Suit { Spades, Diamonds, Hearts }
            public class Tile { public int[] Marks; public int Rank; public string Back = "blue"; }
            public class Joker : Tile { }
            public class State { public long Score; public int Round = 7; public Suit? Suit;
                public Tile Same, Top; public int[] Marks; }
            """,
            """
            public static string Show(State s) =>
                $"{s.Score} {s.Round} {s.Suit} {s.Top.Rank} {s.Top.Back} " +
                $"{s.Top == s.Same} {s.Marks == s.Top.Marks} {s.Marks[0]}";
            """);
        Expect.Equal(
            "5 7 Hearts 9 blue True True 4", later.Call("Show", later.Restore(first.Save(first.Call("Make")))));
    }

    public static void AFieldWhoseTypeHasChangedIsNamed()
    {
        const string types = "public class Card { } public class Item { } ";
        (string Before, string After, string Fault)[] cases =
        [
            ("int X = 1", "string X", "X: expected text"),
            ("int X = 1", "Fixed X", "X: expected a Fixed"),
            ("Fixed X = 1", "long X", "X: expected a whole number"),
            ("int X = 300", "byte X", "X: expected a number from 0 to 255"),
            ("int? X", "int X", "X: expected a whole number"),
            ("double X = 0.5", "int X", "X: expected a whole number"),
            ("int X = 1", "Card X", "X: expected a map"),
            ("string X = \"friday\"", "Kind X", "X: expected one of: small"),
            ("Item X = new Sword()", "Item X", "X: it cannot be a Sword any more"),
            ("OrderedMap<string, int> X = new()", "Card X", "X: expected a map"),
            ("List<int> X = new() { 1, 2 }", "OrderedMap<int, int> X", "X: expected a map"),
            ("List<int> X = new() { 1 }", "List<bool> X", "X[0]: expected true or false"),
        ];
        string Holders(Func<(string Before, string After, string), string> field) =>
            string.Concat(cases.Select((each, n) => $"public class H{n} {{ public {field(each)}; }} ")) +
            $"public class State {{ {string.Concat(cases.Select((_, n) => $"public H{n} F{n}; "))} }}";
        string choices = string.Concat(cases.Select((_, n) => $"{n} => new State {{ F{n} = new H{n}() }}, "));
        var first = BuiltFolder.Of(
            types + "public class Sword : Item { }" + Holders(each => each.Before),
            $"public static State Make(int n) => n switch {{ {choices} _ => null }};");
        var later = BuiltFolder.Of(types + "public enum Kind { Small }" + Holders(each => each.After));
        for (int n = 0; n < cases.Length; n++)
        {
            byte[] saved = first.Save(first.Call("Make", n));
            var error = Expect.Throws<InvalidOperationException>(() => later.Restore(saved));
            Expect.Contains($": F{n}.{cases[n].Fault}", error.Message);
        }
    }

    /// <summary>Databases hold this form, so these bytes must never change.</summary>
    public static void TheFormIsStable()
    {
        var game = BuiltFolder.Of(
            """
            public class Item { } public class Axe : Item { }
            public class State { public Item A, B; public Fixed F; public OrderedMap<int, string> M;
                public int[,] G; public Value V; }
            """,
            """
            public static State Make()
            {
                var axe = new Axe();
                return new State { A = axe, B = axe, F = 1, M = new() { [1] = "\ud800" },
                    G = new int[1, 1], V = Value.List(Value.Null, new byte[1]) };
            }
            """);
        const string hex =
            "dd00000001 86 a161 81a624636c617373a3417865 a162 c4050000000008 a166 c409020000000000010000" +
            "a16d 93c4010301c40301d800 a167 94c40104010100 a176 92c40106c4020500";
        byte[] stored = Convert.FromHexString(hex.Replace(" ", ""));
        Expect.Equal(Convert.ToHexString(stored), Convert.ToHexString(game.Save(game.Call("Make"))));
        Expect.Equal(Convert.ToHexString(stored), Convert.ToHexString(game.Save(game.Restore(stored))));
    }
}
