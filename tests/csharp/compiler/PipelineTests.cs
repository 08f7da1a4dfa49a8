using System;
using System.Linq;
using Parlor.Host;

namespace Parlor.Tests.Compiler;

public static class PipelineTests
{
    public static void AnErrorHasTheAuthorsFileLineAndColumn()
    {
        CompiledGame game = Sources.Compile("class Demo {\n  int Run() { while (true) return missing; } }");
        Expect.Equal(
            "games/demo/Demo.cs(3,35): error CS0103: The name 'missing' does not exist in the current context",
            game.Errors.Single());
        Expect.True(game.Assembly == null, "no assembly");
    }

    public static void AWarningDoesNotStopTheBuild()
    {
        CompiledGame game = Sources.Compile("class Demo { void Run() { for (;;) { int unused; } } }");
        Expect.Contains("games/demo/Demo.cs(2,42): warning CS0168", game.Warnings.Single());
        Expect.True(game.Assembly != null, "an assembly");
    }

    public static void AtMostFiftyErrorsAreShown()
    {
        string body = string.Concat(Enumerable.Repeat("missing();\n", 80));
        Expect.Equal(50, Sources.Compile("class Demo { void Run() {" + body + "} }").Errors.Count);
    }

    public static void DeepCodeDoesNotOverflowTheStack()
    {
        string brackets = new string('(', 20000) + "1" + new string(')', 20000);
        Expect.Contains(
            "games/demo/Demo.cs(2,222): error PARLOR022",
            Sources.Compile($"class Demo {{ int _n = {brackets}; }}").Errors.Single());

        string chain = string.Concat(Enumerable.Range(0, 1000).Select(n => $"int F{n}() => F{n + 1}();"));
        Sources.ExpectNoErrors(Sources.Compile($"class Demo {{ {chain} int F1000() => 0; }}"));
    }

    public static void TheSameSourcesGiveTheSameBytes()
    {
        const string text = "public class Demo { public static int Run() => 7; }";
        Expect.True(Sources.Compile(text).Assembly!.SequenceEqual(Sources.Compile(text).Assembly!), "the same bytes");
        Expect.Equal(7, Sources.Load<Func<int>>(Sources.Compile(text))());
    }
}
