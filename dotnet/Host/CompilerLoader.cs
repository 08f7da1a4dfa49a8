using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.Loader;

namespace Parlor.Host;

/// <summary>Loads the compiler and Roslyn on first use, and runs the operation Compile.</summary>
internal static class CompilerLoader
{
    private static readonly object Lock = new();
    private static ICompiler? _compiler;

    public static void Compile(Reader arguments, Writer result)
    {
        string compilerPath = arguments.ReadText();
        string roslynFolder = arguments.ReadText();
        string referenceFolder = arguments.ReadText();
        var sources =
            new GameSources(arguments.ReadText(), arguments.ReadText(), ReadFiles(arguments), arguments.ReadBool());
        CompiledGame game;
        lock (Lock)
        {
            _compiler ??= Load(compilerPath, roslynFolder, referenceFolder);
            game = _compiler.Compile(sources);
        }
        result.Map(4).Text("assembly").Binary(game.Assembly ?? []).Text("client_code").Text(game.ClientCode);
        WriteLines(result.Text("errors"), game.Errors);
        WriteLines(result.Text("warnings"), game.Warnings);
    }

    private static ICompiler Load(string compilerPath, string roslynFolder, string referenceFolder)
    {
        AssemblyLoadContext.Default.Resolving += (context, name) =>
        {
            string path = Path.Combine(roslynFolder, name.Name + ".dll");
            return File.Exists(path) ? context.LoadFromAssemblyPath(path) : null;
        };
        Type compiler = AssemblyLoadContext.Default.LoadFromAssemblyPath(compilerPath)
            .GetType("Parlor.Compiler.GameCompiler", throwOnError: true)!;
        return (ICompiler)Activator.CreateInstance(compiler, referenceFolder)!;
    }

    private static List<SourceFile> ReadFiles(Reader reader)
    {
        var files = new List<SourceFile>();
        for (int count = reader.ReadList(); count > 0; count--)
        {
            Value file = Codecs.Any.Read(reader);
            files.Add(new SourceFile(file["name"].AsText(), file["text"].AsText()));
        }
        return files;
    }

    private static void WriteLines(Writer writer, IReadOnlyList<string> lines)
    {
        writer.List(lines.Count);
        foreach (string line in lines) writer.Text(line);
    }
}
