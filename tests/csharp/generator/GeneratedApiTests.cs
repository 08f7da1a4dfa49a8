using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Parlor.Compiler.Generator;
using Parlor.Rules;
using Parlor.Tests.Compiler;

namespace Parlor.Tests.Generator;

/// <summary>What the generator adds to the rules, and what it puts into the manifest.</summary>
public static class GeneratedApiTests
{
    private const string Noughts = """
        public partial class Noughts : TurnRules<Noughts.Options, Noughts.State, Noughts.View>
        {
            public class Options { public int Size; }
            public class State { }
            public class View { public Value Value; public Members Members; }
            public class Value { }
            public class Members { }
            public abstract class Move : Command { }
            public class Mark : Move { public int Cell; }
            internal class Won : RoomEvent { public int Seat; }
            public override State Setup(Options options, IRoom room) => new State();
            public override View ViewFor(State state, int? seat, ISeating seating) => new View();
            public override bool Awaits(State state, int seat, ISeating seating) => true;
            public override void Apply(State state, int seat, Command command, IRoom room) { }
        }
        """;

    public static void TwoGamesShareAProject()
    {
        (string Name, string Text)[] games =
        [
            ("A.cs", Noughts),
            ("B.cs", Noughts.Replace("Noughts", "Crosses")),
            ("C.cs", $"namespace My.@event {{ {Noughts} }}"),
        ];
        const string screen = """
            public static class Screen
            {
                public static string Encoded() =>
                    $"{Noughts.Encode(new Noughts.Options { Size = 3 })} {Crosses.Encode((Command)new Crosses.Mark())}";

                static void Play(Client client, Noughts.Move move)
                {
                    client.Rooms.Create(Noughts.Game);
                    client.Act(new Noughts.Mark { Cell = client.Room.View(Crosses.Game).GetHashCode() });
                    client.Act(move);
                    client.Act(new My.@event.Noughts.Mark());
                    client.On(Crosses.Events.Won, won => won.Seat++);
                }
            }
            """;
        CSharpCompilation project = BuiltFolder.Compilation([.. games, ("Screen.cs", screen)])
            .AddSyntaxTrees(games.Select(game => BuiltFolder.Parse("Generated.cs", new BuiltFolder(game).ClientCode)));
        Expect.Equal(
            "{\"size\":3} {\"cell\":0,\"do\":\"mark\"}",
            BuiltFolder.Load(project).GetType("Screen")!.GetMethod("Encoded")!.Invoke(null, null));
    }

    public static void TheClientsCodeIsValidInCSharp7()
    {
        string game = Noughts.Replace("public class State { }", """
            public enum Suit { Clubs } [Flags] public enum Marks : long { A }
            public class State { public Suit? Suit; public Marks Marks; public (int A, Move B)[] Moves { get; set; } }
            """);
        var old = new CSharpParseOptions(LanguageVersion.CSharp7_2);
        string[] texts = [Sources.Usings + game, new BuiltFolder(("A.cs", game)).ClientCode];
        BuiltFolder.Load(CSharpCompilation.Create(
            "Old",
            texts.Select(text => CSharpSyntaxTree.ParseText(text, old)),
            Sdk.Libraries,
            new CSharpCompilationOptions(OutputKind.DynamicallyLinkedLibrary)));
    }

    public static void TraitsFollowFromTheOverrides()
    {
        Expect.Equal(Traits.HasOneView, new BuiltFolder(("A.cs", Noughts)).Rules.Traits);
        string more = Noughts.Replace("=> new View();", """
            => seat == 0 ? new View() : null;
            public override Command Bot(View view, IBotTurn turn) => null;
            public override void OnClock(State state, int seat, IRoom room) { }
            public override void Upgrade(State state) { }
            """);
        Expect.Equal(
            Traits.OverridesBot | Traits.OverridesOnClock | Traits.OverridesUpgrade,
            new BuiltFolder(("A.cs", more)).Rules.Traits);
    }

    public static void AWorldWithPredictionHasAllItsTypes()
    {
        var world = new BuiltFolder(("Land.cs", """
            public struct Stick { public Vec Move; }
            public class Hero { public int Level = 1; }
            public class Choice { public string Job; }
            public abstract class Thing { } public class Tree : Thing { }
            public abstract class Base<T> : WorldRules<None, None, Stick, T, Hero, Choice>
            {
                public override int Sight => 10;
                public override None Setup(None options, IRoom room) => new None();
                public override None ViewFor(None state, int? seat, ISeating seating) => state;
                public override void Steer(None state, int seat, Stick control, IRoom room) { }
                public override void Tick(None state, IRoom room) { }
                public override void Enter(None state, int seat, string name, Hero hero, IRoom room) { }
                public override Hero CharacterOf(None state, int seat) => new Hero();
                public override void Show(None state, IScene<T> scene) { }
            }
            partial class Demo : Base<Thing>, IPrediction<None, Vec, Stick>
            {
                static readonly int[] Rates = { 20 };
                readonly int _rate = Rates[0];
                public override int TickRate => _rate;
                public Vec Own(None view, int seat) => default;
                public Vec Advance(Vec own, Stick control) => own + control.Move;
                public Vec Blend(Vec first, Vec second, double part) => second;
                public static string Encoded() => Encode(new Choice { Job = "smith" }).ToString();
                static Predictor<None, Vec, Stick> Use(Client client) => Predict(client);
                static Entities<Thing> Things(Client client) => client.Entities(Game);
            }
            """));
        Expect.Equal(20, world.Rules.Settings.TickRate);
        Expect.Equal("{\"job\":\"smith\"}", world.Call("Encoded"));
        Reader creation = BuiltFolder.ReaderOf("{}");
        Expect.Equal("{'level':1}", BuiltFolder.Written(output => world.Rules.CreateCharacter(creation, output)));
        Expect.Contains("'tag':'tree'", world.Describe("Thing")!);
        Expect.True(!world.Manifest.Codecs.Has(typeof(Command)), "no commands");
        Expect.Equal(null, world.Describe("Command"));
        Expect.Equal(null, world.Describe("RoomEvent"));
    }

    public static void TheManifestHasWhatHandlersAndTestsUse()
    {
        var game = new BuiltFolder(
            ("Demo.cs", BuiltFolder.GameWith(
                "public class Bag { } public class Won : RoomEvent { } public class Unsent { Action _a; }",
                "void F(IRoom room) { room.Data<Bag>(0); room.Random.Shuffle(new List<Unsent>()); }")),
            ("Server/Shop.cs", """
                using Parlor.Server;
                public static class Shop
                {
                    public class Args { public Bag Bag; }
                    public class Secret { }
                    public class Ticket { }
                    [Route] public static List<Secret> Buy(IContext c, Args args) => null;
                    [OnEnter] public static Bag Enter(IContext c, SeatEntry<Ticket> entry) => null;
                    [OnResult] public static void Pay(IContext c, MatchSummary result)
                    {
                        c.Store("a", c.Load<long?>("b"));
                        c.PushAll(new Won());
                        c.Push("p", Demo.Game.Name);
                    }
                }
                public static class Daily
                {
                    public class Args { }
                    [Route] public static void Claim(IContext c, Args args) { }
                }
                """),
            ("Tests/T.cs", "class Row { } class T : Parlor.Server.HandlerTest { object F() => Decode<Row>(null); }"));
        CodecTable table = game.Manifest.Codecs;
        foreach (string name in new[] { "Bag", "Shop+Args", "Shop+Ticket", "Daily+Args", "Row" })
        {
            Expect.True(table.Has(game.TypeNamed(name)), name);
        }
        Expect.True(table.Has(typeof(List<>).MakeGenericType(game.TypeNamed("Shop+Secret"))), "a result");
        Expect.True(table.Has(typeof(long?)) && table.Has(typeof(string)), "the types of inferred arguments");
        Expect.Equal("won", table.EventName(game.Receive("Won", "{}")));
        Expect.Contains("'name':'DailyArgs'", game.Describe("Daily+Args")!);
        Expect.True(
            game.ClientCode.Contains("Bag") && !game.ClientCode.Contains("Secret"), "only shared types for Unity");
    }

    public static void AFolderNeedsNoGame()
    {
        var folder = new BuiltFolder(("Server/A.cs", """
            public class Answer { public int N; }
            public static class A { [Parlor.Server.Route] public static Answer Ask(Parlor.Server.IContext c) => null; }
            """));
        Expect.Equal("", folder.ClientCode);
        Expect.Equal(null, folder.Manifest.Game);
        Expect.Equal("{'n':4}", folder.Send(folder.Receive("Answer", "{'n':4}")));
    }

    public static void AFilesFolderGivesItsPart()
    {
        static FolderPart Of(string path) => FolderPart.Of(BuiltFolder.Parse(path, ""));
        Expect.True(new[] { "Server/A.cs", "SERVER~/b/A.cs" }.All(path => Of(path) == FolderPart.Server), "Server");
        Expect.True(Of("tests/A.cs") == FolderPart.Tests, "Tests");
        Expect.True(
            new[] { "Server.cs", "Servers/A.cs", "a/Server/A.cs" }.All(path => Of(path) == FolderPart.Shared),
            "shared");
    }
}
