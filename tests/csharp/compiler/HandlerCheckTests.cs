using Parlor.Host;

namespace Parlor.Tests.Compiler;

public static class HandlerCheckTests
{
    private const string Rules = """
        public sealed partial class Demo : TurnRules<None, Demo.State, Demo.View> {
            public sealed class State { }
            public sealed class View { }
            public override State Setup(None options, IRoom room) => new State();
            public override View ViewFor(State state, int? seat, ISeating seating) => new View();
            public override bool Awaits(State state, int seat, ISeating seating) => true;
        }
        """;

    public static void EachKindOfHandlerHasItsSignature()
    {
        (string Code, string Advice)[] cases =
        [
            ("[Route] static void M() { }", "static Result M(IContext context, Args args)"),
            ("[Route] static int M(IContext c) => 1;", "classes of your own"),
            ("[Route] static void M(IContext c, string name) { }", "classes of your own"),
            ("[Route] static void M(IContext c, ref Args a) { }", "static Result M("),
            ("[AdminRoute] static void M(IContext c, Args a, Args b) { }", "[AdminRoute], so it must be"),
            ("[Job(EveryMs = 1000)] static void M(IContext c, Args a) { }", "static void M(IContext context)`"),
            ("[OnEnter] static Args M(IContext c, Args a) => a;", "SeatEntry<Args> entry"),
            ("[OnEnter] static void M(IContext c, SeatEntry<int> e) { }", "SeatEntry<Args> entry"),
            ("[OnExit] static Args M(IContext c, SeatExit<Args> e) => null;", "void M(IContext context, SeatExit"),
            ("[OnResult] static void M(IContext c, MatchResult r) { }", "MatchSummary match"),
            ("[OnReply] static void M(IContext c) { }", "HttpReply reply"),
            ("[OnMessage(\"jungle\")] static void M(IContext c, string text) { }", "DialectMessage message"),
            ("[Tables] static string M() => null;", "static string[] M()"),
        ];
        foreach ((string code, string advice) in cases) ExpectError("Server/A.cs", InClass(code), "020: 'M'", advice);
    }

    public static void AHandlerIsAStaticMethodInTheServersFolder()
    {
        const string route = "[Route] static void M(IContext c) { }";
        ExpectError("A.cs", InClass(route), "020", "its file must be in Server/");
        ExpectError("Tests/A.cs", InClass(route), "020", "its file must be in Server/");
        ExpectError("Server/A.cs", InClass("[Route] void M(IContext c) { }"), "020", "a class's static method");
        ExpectError("Server/A.cs", InClass($"static void Outer() {{ {route} }}"), "020", "a class's static method");
        ExpectError("Server/A.cs", InClass($"class Inner<T> {{ {route} }}"), "020", "generic");
    }

    public static void NoTwoHandlersTakeOnePlace()
    {
        string routes = "[Route] static void BuyHP(IContext c) { } [Route] static void BuyHp(IContext c) { }";
        ExpectError("Server/A.cs", InClass(routes), "020: 'BuyHp'", "another name than 'A.BuyHP'");
        string tables = "[Tables] static string[] M() => null; [Tables] static string[] N() => null;";
        ExpectError("Server/A.cs", InClass(tables), "020: 'N'", "'A.M' cannot have that too");
        string both = "[Route, AdminRoute] static void M(IContext c, Args a) { }";
        Sources.ExpectNoErrors(Compile("Server/A.cs", InClass(both)));
    }

    public static void ThereIsOneTestAndItFitsTheGame()
    {
        ExpectError("Server/A.cs", "class A : HandlerTest { }", "021: 'A'", "its file must be in Tests/");
        ExpectError("Tests/A.cs", "class A : HandlerTest { } class B : HandlerTest { }", "021: 'B'", "'A' cannot be");
        ExpectError("Tests/A.cs", "class A : HandlerTest { A(int n) { } }", "021", "without parameters");
        const string wanted = "GameTest<None, Demo.State, Demo.View>";
        ExpectError("Tests/A.cs", "class A : GameTest<None, Demo.View, Demo.State> { }", "021", wanted);
        ExpectError("Tests/A.cs", "class A : TickTest<None, Demo.State, Demo.View, int> { }", "021", wanted);
        Sources.ExpectNoErrors(Compile("Tests/A.cs", $"abstract class A : {wanted} {{ }} class B : A {{ }}"));
    }

    private static string InClass(string members) => $"public class A {{ public class Args {{ }} {members} }}";

    private static CompiledGame Compile(string file, string text) =>
        Sources.Compile(("Demo.cs", Rules), (file, "using Parlor.Server; " + text));

    private static void ExpectError(string file, string text, string start, string advice)
    {
        string errors = string.Join("\n", Compile(file, text).Errors);
        Expect.Contains($"games/demo/{file}(2,", errors);
        Expect.Contains("error PARLOR" + start, errors);
        Expect.Contains(advice, errors);
    }
}
