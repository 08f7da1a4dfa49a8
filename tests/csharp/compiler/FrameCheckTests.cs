using Parlor.Host;

namespace Parlor.Tests.Compiler;

public static class FrameCheckTests
{
    private const string Rules = """
        public sealed partial class Demo : FrameRules<None, Demo.State, Demo.Order> {
            public sealed class State { public int Gold; }
            public struct Order { public int Unit; }
            public override State Setup(None options, IFrameRoom room) => new State();
            public override void Apply(State state, int seat, Order order, IFrameRoom room) { }
            public override void Tick(State state, IFrameRoom room) { }
        }
        """;

    public static void FrameRulesAreCheckedLikeOthers()
    {
        Expect.Contains("PARLOR001", ErrorsWith("int _gold;"));
        Expect.Contains("PARLOR004", ErrorsWith("int Roll() => new Random().Next();"));
        Expect.Contains("PARLOR011", ErrorsWith("object Units() => new HashSet<int>();"));
        Expect.Equal("", ErrorsWith("static string Name => Game.Name;"));
    }

    public static void FloatArithmeticIsRefused()
    {
        foreach (string code in new[] { "x = x * 2", "x += 1", "x++", "y = y / 2" })
        {
            Expect.Contains("PARLOR009", ErrorsWith($"void Run(float x, float? y) {{ {code}; }}"));
        }
        Expect.Equal("", ErrorsWith("const float Half = 1f / 2;"));
        Expect.Equal("", ErrorsWith("float Drawn(Fixed x, double y) => (float)((double)x * y);"));
        Sources.ExpectNoErrors(Sources.Compile("class Demo { float Twice(float x) => x * 2; }"));
    }

    public static void ATestHasTheTypesOfTheRules()
    {
        const string wanted = "it must derive from FrameTest<None, Demo.State, Demo.Order>.";
        Expect.Equal("", ErrorsOfTest("FrameTest<None, Demo.State, Demo.Order>"));
        Expect.Contains(wanted, ErrorsOfTest("FrameTest<None, Demo.State, int>"));
        Expect.Contains(wanted, ErrorsOfTest("GameTest<None, Demo.State, None>"));
    }

    private static string ErrorsWith(string member) => Errors(("Demo.cs", $"partial class Demo {{ {member} }}"));

    private static string ErrorsOfTest(string type) =>
        Errors(("Tests/Test.cs", $"class Test : Parlor.Server.{type} {{ }}"));

    private static string Errors((string Name, string Text) file)
    {
        CompiledGame game = Sources.Compile(file, ("Rules.cs", Rules));
        return string.Join("\n", game.Errors);
    }
}
