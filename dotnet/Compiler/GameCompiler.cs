using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;
using Parlor.Compiler.Generator;
using Parlor.Host;

namespace Parlor.Compiler;

/// <summary>Compiles a game's folder. It stops after the first stage that has errors, as others would follow.</summary>
public sealed class GameCompiler : ICompiler
{
    private static readonly CSharpParseOptions Language = new(LanguageVersion.CSharp9);

    public CompiledGame Compile(GameSources sources)
    {
        SyntaxTree[] trees = sources.Files.Select(file => Parse(file.Name, file.Text)).ToArray();
        var report = new Report(sources, trees);
        var authorsCode = CSharpCompilation.Create("ParlorGame." + sources.Name, trees, Libraries.All, Options(sources));

        IEnumerable<Diagnostic> found = authorsCode.GetParseDiagnostics();
        if (found.Any(Report.IsError)) return report.Failure(found);
        found = authorsCode.GetDeclarationDiagnostics();
        if (found.Any(Report.IsError)) return report.Failure(found);

        GeneratedCode generated = CodeGenerator.Generate(authorsCode, sources.Name);
        if (generated.Errors.Any(Report.IsError)) return report.Failure(generated.Errors);
        CSharpCompilation whole = authorsCode.AddSyntaxTrees(
            Parse("Generated/Client.cs", generated.ClientCode), Parse("Generated/Server.cs", generated.ServerCode));

        using var assembly = new MemoryStream();
        EmitResult result = whole.Emit(
            assembly, options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
        if (!result.Success) return report.Failure(result.Diagnostics);
        return new CompiledGame(assembly.ToArray(), generated.ClientCode, [], report.Warnings(result.Diagnostics));
    }

    private static SyntaxTree Parse(string name, string text) =>
        CSharpSyntaxTree.ParseText(SourceText.From(text, Encoding.UTF8, SourceHashAlgorithm.Sha256), Language, name);

    private static CSharpCompilationOptions Options(GameSources sources) => new(
        OutputKind.DynamicallyLinkedLibrary,
        optimizationLevel: sources.IsForDebugger ? OptimizationLevel.Debug : OptimizationLevel.Release,
        nullableContextOptions: NullableContextOptions.Annotations,
        concurrentBuild: false,
        deterministic: true);
}
