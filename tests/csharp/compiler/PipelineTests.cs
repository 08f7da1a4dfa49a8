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

    public static void AChainThatWouldTakeMinutesIsRefused()
    {
        static CompiledGame Chain(string start, string link, int links, string end) => Sources.Compile(
            $"class Demo {{ void Run(int n) {{ {start}{string.Concat(Enumerable.Repeat(link, links))}{end} }} }}");

        Expect.Contains("PARLOR022", Chain("", "if (n > 0) n--; else ", 20000, "n++;").Errors.Single());
        Expect.Contains("PARLOR022", Chain("new StringBuilder()", ".Append(n)", 3000, ";").Errors.Single());
        Expect.Contains("PARLOR022", Chain("n = n", " + n", 20000, ";").Errors.Single());
        Sources.ExpectNoErrors(Chain("n = n", " + n", 1900, ";"));
    }

    public static void AGameRefersOnlyToWhatALaterDotnetKeeps()
    {
        Func<int> run = Sources.Load<Func<int>>(
            Sources.Compile("public class Demo { public static int Run() => new Queue<int>().Count; }"));
        string?[] names = [.. run.Method.Module.Assembly.GetReferencedAssemblies().Select(used => used.Name).Order()];
        Expect.Equal("Parlor System.Collections System.Runtime", string.Join(" ", names));
    }

    public static void AnyFoldersNameWillDo() =>
        Sources.ExpectNoErrors(Sdk.Compiler.Compile(new GameSources("a:b", "a:b", [new("A.cs", "")], false)));

    public static void TheSameSourcesGiveTheSameBytes()
    {
        const string text = "public class Demo { public static int Run() => 7; }";
        Expect.True(Sources.Compile(text).Assembly!.SequenceEqual(Sources.Compile(text).Assembly!), "the same bytes");
        Expect.Equal(7, Sources.Load<Func<int>>(Sources.Compile(text))());
    }
}
