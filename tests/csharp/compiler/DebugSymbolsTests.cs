using System;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;
using System.Security.Cryptography;
using System.Text;
using Parlor.Host;

namespace Parlor.Tests.Compiler;

/// <summary>These read from the symbols what a debugger needs to set a breakpoint and to show the locals.</summary>
public static class DebugSymbolsTests
{
    private const string Text = """
        public class Demo
        {
            public static int Run(int[] cells)
            {
                int total = 0;
                for (int i = 0; i < 9; i++)
                    total += Cell(cells, i);
                return total;
            }

            static int Cell(int[] cells, int i) =>
                int.Parse($"{cells[i]}");
        }
        """;

    public static void ADebuggerFindsTheFileOnDiskItsLinesAndItsLocals()
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        try
        {
            string path = Path.Combine(folder.FullName, "Demo.cs");
            File.WriteAllText(path, Text.ReplaceLineEndings("\r\n"), Encoding.UTF8);
            using MetadataReaderProvider provider = SymbolsOf(Compile(folder.FullName, isForDebugger: true));
            MetadataReader symbols = provider.GetMetadataReader();

            DocumentHandle file =
                symbols.Documents.Single(one => symbols.GetString(symbols.GetDocument(one).Name) == path);
            Expect.Equal(
                Convert.ToHexString(SHA256.HashData(File.ReadAllBytes(path))),
                Convert.ToHexString(symbols.GetBlobBytes(symbols.GetDocument(file).Hash)));
            Expect.Equal("4 5 6 7 8 9 12", string.Join(" ", symbols.MethodDebugInformation
                .SelectMany(method => symbols.GetMethodDebugInformation(method).GetSequencePoints())
                .Where(point => point.Document == file && !point.IsHidden)
                .Select(point => point.StartLine).Distinct().Order()));
            Expect.Contains("total i", string.Join(" ", symbols.LocalVariables
                .Select(local => symbols.GetString(symbols.GetLocalVariable(local).Name))));
        }
        finally
        {
            folder.Delete(true);
        }
    }

    public static void AStackTraceHasTheAuthorsLines()
    {
        Func<int[], int> run = Sources.Load<Func<int[], int>>(Compile("demo", isForDebugger: true));
        string trace = Expect.Throws<IndexOutOfRangeException>(() => run([1, 2])).StackTrace!;
        Expect.Contains("Demo.cs:line 12", trace);
        Expect.Contains("Demo.cs:line 7", trace);
    }

    public static void OtherBuildsAreTheSameInAnyFolder() =>
        Expect.True(Compile("/one", false).Assembly!.SequenceEqual(Compile("two", false).Assembly!), "the same bytes");

    private static CompiledGame Compile(string folder, bool isForDebugger) =>
        Sdk.Compiler.Compile(new GameSources("demo", folder, [new SourceFile("Demo.cs", Text)], isForDebugger));

    private static MetadataReaderProvider SymbolsOf(CompiledGame game)
    {
        using var assembly = new PEReader(new MemoryStream(game.Assembly!));
        return assembly.ReadEmbeddedPortablePdbDebugDirectoryData(
            assembly.ReadDebugDirectory().Single(entry => entry.Type == DebugDirectoryEntryType.EmbeddedPortablePdb));
    }
}
