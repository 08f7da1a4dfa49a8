using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.Loader;
using Parlor.Host;

namespace Parlor.Tests.Compiler;

/// <summary>Compiles and loads small folders.</summary>
internal static class Sources
{
    public const string Usings =
        "using System; using System.Collections.Generic; using System.Linq; using System.Text; using Parlor; " +
        "using Parlor.Rules;\n";

    /// <summary>Each file gets <see cref="Usings"/> as its first line.</summary>
    public static CompiledGame Compile(params (string Name, string Text)[] files) =>
        Sdk.Compiler.Compile(new GameSources(
            "demo", "games/demo", [.. files.Select(file => new SourceFile(file.Name, Usings + file.Text))], false));

    public static CompiledGame Compile(string text) => Compile(("Demo.cs", text));

    public static void ExpectNoErrors(CompiledGame game) => Expect.Equal("", string.Join("\n", game.Errors));

    /// <summary>Gives the static method `Demo.Run`.</summary>
    public static T Load<T>(CompiledGame game, string method = "Run") where T : Delegate
    {
        ExpectNoErrors(game);
        Assembly assembly = new AssemblyLoadContext(null, true).LoadFromStream(new MemoryStream(game.Assembly!));
        return assembly.GetType("Demo")!.GetMethod(method)!.CreateDelegate<T>();
    }
}
