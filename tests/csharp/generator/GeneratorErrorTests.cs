using System;
using System.Globalization;
using System.Linq;
using Microsoft.CodeAnalysis;
using Parlor.Compiler.Generator;

namespace Parlor.Tests.Generator;

public static class GeneratorErrorTests
{
    public static void WhatWouldBeLostIsAnError()
    {
        (string Members, string Error)[] cases =
        [
            ("private int _a;", "111 State._a would be lost when it is saved or sent; make it public or internal"),
            ("protected int A { get; set; }", "111 State.A would be lost"),
            ("public int A { get; private set; }",
                "111 State.A would be lost when it is saved or sent; make its `get` and `set`"),
            ("public readonly int A;", "111 State.A could not be read back; remove `readonly`"),
            ("public int A { get; }", "111 State.A could not be read back; declare it with `{ get; set; }`"),
            ("public int A { get; init; }", "111 State.A could not be read back"),
            ("public event Action A;", "111 State.A is a C# event"),
            ("public Action A;", "110 Action cannot be saved or sent; keep an enum"),
            ("public IReadOnlyList<int> A;", "110 IReadOnlyList<int> cannot be saved or sent; use a List"),
            ("public I A; public interface I { }", "110 I cannot be saved or sent; use an abstract class"),
            ("public List<object> A;", "110 object cannot be saved or sent; use Value"),
            ("public HashSet<int> A;", "110 HashSet<int> cannot be saved or sent; use an OrderedSet"),
            ("public DateTime? A;", "110 DateTime cannot be saved or sent; keep milliseconds"),
            ("public int[,,] A;", "110 int[,,] cannot be saved or sent; use an array of arrays"),
            ("public OrderedMap<Vec, int> A;", "110 OrderedMap<Vec, int> cannot be saved or sent; use a string, an"),
            ("public OrderedSet<int?> A;", "110 OrderedSet<int?> cannot be saved or sent; remove the `?`"),
            ("public List<Dictionary<int, int>> A;", "110 a Dictionary cannot be in the state"),
            ("public C A; public class C : List<int> { }", "111 C derives from List<int>, whose data would be lost"),
            ("public C A; public class C { public C(int a) { } }",
                "112 C could not be read back; add `public C() { }`"),
            ("public C A; public class C { } class D : C { }", "113 generated code must name D"),
            ("public int HitPoints, hit_points;", "114 State.HitPoints and State.hit_points are both \"hit_points\""),
            ("public E A; public enum E { Id, ID }", "114 State.E.Id and State.E.ID are both \"id\""),
            ("public C A; public abstract class C { }", "116 C is abstract; give it a subclass"),
            ("public C A; public class C { } public class D<T> : C { }", "116 D derives from C"),
            ("public C<int> A; public class C<T> { public C<T[]> B; }",
                "117 the type arguments of C nest deeper than 8"),
            ("[Rounded(10)] public int A;", "118 [Rounded] is only for a float or a double"),
            ("[Rounded(0)] public float A;", "118 [Rounded] takes the number of steps"),
            ("[Between(0, 1)] public string A = \"x\";", "118 [Between] is only for numbers"),
            ("[Between(1, 0)] public int A;", "118 [Between] takes the lower end first"),
        ];
        foreach ((string members, string error) in cases)
        {
            ExpectError("Demo.cs:2 " + error, ("Demo.cs", BuiltFolder.GameWith($"public class State {{ {members} }}")));
        }
    }

    public static void WhatCannotTravelIsAnError()
    {
        (string Types, string Error)[] cases =
        [
            ("public class Go : Command { public int Do; }", "115 the protocol itself uses the field \"do\""),
            ("public class Go : Command { public int At; }", "115 the protocol itself uses the field \"at\""),
            ("public class View { public View Next; }",
                "117 Next may not be null, so no View could end; declare it as View?"),
            ("public class Won : RoomEvent { } public class WON : RoomEvent { }", "114 Won and WON are both \"won\""),
        ];
        foreach ((string types, string error) in cases)
        {
            ExpectError("Demo.cs:2 " + error, ("Demo.cs", BuiltFolder.GameWith(types)));
        }
    }

    public static void TheRulesClassIsChecked()
    {
        string game = BuiltFolder.GameWith("");
        ExpectError(
            "Demo.cs:4 101 Parlor adds code to Demo; declare it as `partial class Demo`",
            ("Demo.cs", game.Replace("partial ", "")));
        ExpectError("server~/Demo.cs:4 101 Parlor adds code to Demo; move it out of Server", ("server~/Demo.cs", game));
        ExpectError("Demo.cs:4 101 Parlor adds code to Demo; move it out of A", ("Demo.cs", $"class A {{ {game} }}"));
        ExpectError(
            "More.cs:2 102 a folder has one game", ("Demo.cs", game), ("More.cs", "partial class More : Demo { }"));
        ExpectError("Demo.cs:4 103 Parlor adds a member named Game", ("Demo.cs", game.Replace("Demo", "Game")));
        ExpectError(
            "Demo.cs:9 103 Parlor adds a member named Game", ("Demo.cs", BuiltFolder.GameWith("", "class Game { }")));
        ExpectError(
            "Go.cs:2 104 the command Go would do nothing", ("Demo.cs", game), ("Go.cs", "class Go : Command { }"));
        ExpectError(
            "Demo.cs:9 104 Apply has no command",
            ("Demo.cs", BuiltFolder.GameWith("", BuiltFolder.Apply)));
        ExpectError(
            "Demo.cs:9 104 Bot has no command",
            ("Demo.cs", BuiltFolder.GameWith("", "public override Command Bot(View v, IBotTurn t) => null;")
                .Replace("GameRules", "TurnRules")));
        ExpectError(
            "Server/Won.cs:2 116 Won derives from RoomEvent",
            ("Demo.cs", game),
            ("Server/Won.cs", "class Won : RoomEvent { }"));
        ExpectError(
            "Demo.cs:9 110 T cannot be saved or sent; name a concrete type here",
            ("Demo.cs", BuiltFolder.GameWith("", "T Of<T>(IRoom room) where T : class, new() => room.Data<T>(0);")));
    }

    public static void CodeWithOtherErrorsIsLeftToTheCompiler()
    {
        string[] broken =
        [
            BuiltFolder.GameWith(
                "public class State { public Nothing A; public List<Nothing?> B; [Between(x)] public int C = y; }"),
            BuiltFolder.GameWith("public class View : Nothing { }"),
            BuiltFolder.GameWith("").Replace("State, View>", "Nothing, View>"),
            BuiltFolder.GameWith("").Replace("State, View>", "State>"),
            BuiltFolder.GameWith(
                "public class State { public A A; } class A : B { } class B : A { }",
                "void F(IRoom r) => r.Data<Nothing>("),
        ];
        foreach (string text in broken)
        {
            GeneratedCode generated = CodeGenerator.Generate(BuiltFolder.Compilation(("Demo.cs", text)), "demo");
            Expect.Equal("", string.Join("\n", generated.Errors));
        }
    }

    private static void ExpectError(string start, params (string Name, string Text)[] files)
    {
        string[] errors = [.. CodeGenerator.Generate(BuiltFolder.Compilation(files), "demo").Errors.Select(Line)];
        Expect.True(
            errors.Length == 1 && errors[0].StartsWith(start, StringComparison.Ordinal),
            $"{start}\nbut found: {string.Join("\n", errors)}");
    }

    private static string Line(Diagnostic error)
    {
        FileLinePositionSpan span = error.Location.GetLineSpan();
        string message = error.GetMessage(CultureInfo.InvariantCulture);
        return $"{span.Path}:{span.StartLinePosition.Line + 1} {error.Id["PARLOR".Length..]} {message}";
    }
}
