using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Emit;
using Microsoft.CodeAnalysis.Text;
using Parlor.Compiler.Checks;
using Parlor.Compiler.Generator;
using Parlor.Compiler.Guards;
using Parlor.Host;

namespace Parlor.Compiler;

/// <summary>Compiles a game's folder. It stops after the first stage that has errors, as others would follow.</summary>
/// <param name="referenceFolder">The folder of the SDK's reference assemblies.</param>
public sealed class GameCompiler(string referenceFolder) : ICompiler
{
    private static readonly CSharpParseOptions Language = new(LanguageVersion.CSharp9);

    private readonly IReadOnlyList<MetadataReference> _libraries = Libraries.Read(referenceFolder);

    public CompiledGame Compile(GameSources sources)
    {
        var problems = new Problems();
        foreach (SourceFile file in sources.Files) NestingCheck.CheckBrackets(file, problems);
        if (problems.Found.Count > 0) return new Report(sources, []).Failure(problems.Found);

        SyntaxTree[] trees = sources.Files.Select(file => Parse(file.Name, file.Text)).ToArray();
        var report = new Report(sources, trees);
        var authorsCode = CSharpCompilation.Create("ParlorGame", trees, _libraries, Options(sources));

        IEnumerable<Diagnostic> found = authorsCode.GetParseDiagnostics();
        if (found.Any(Report.IsError)) return report.Failure(found);
        foreach (SyntaxTree tree in trees)
        {
            NestingCheck.CheckChains(tree, problems);
            LanguageCheck.Run(tree, problems);
        }
        if (problems.Found.Count > 0) return report.Failure(problems.Found);
        found = authorsCode.GetDeclarationDiagnostics();
        if (found.Any(Report.IsError)) return report.Failure(found);
        var handlers = new HandlerCheck(problems);
        foreach (SyntaxTree tree in trees) handlers.Run(authorsCode.GetSemanticModel(tree));
        if (problems.Found.Count > 0) return report.Failure(problems.Found);

        GeneratedCode generated = CodeGenerator.Generate(authorsCode, sources.Name);
        if (generated.Errors.Any(Report.IsError)) return report.Failure(generated.Errors);
        CSharpCompilation whole = authorsCode.AddSyntaxTrees(
            Parse("Generated/Client.cs", generated.ClientCode), Parse("Generated/Server.cs", generated.ServerCode));
        found = whole.GetDiagnostics();
        if (found.Any(Report.IsError)) return report.Failure(found);

        AuthorsFile[] files = trees.Select(tree => new AuthorsFile(whole, tree)).ToArray();
        Check(files, problems);
        if (problems.Found.Count > 0) return report.Failure(problems.Found);

        var recursion = new Recursion(files);
        foreach (AuthorsFile file in files)
        {
            whole = whole.ReplaceSyntaxTree(file.Tree, Guarded(file, recursion, sources));
        }
        using var assembly = new MemoryStream();
        EmitResult result = whole.Emit(
            assembly, options: new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded));
        if (!result.Success) return report.Failure(result.Diagnostics);
        return new CompiledGame(assembly.ToArray(), generated.ClientCode, [], report.Warnings(found));
    }

    private static void Check(AuthorsFile[] files, Problems problems)
    {
        // Rules that are outside the shared files can use anything there.
        bool areRulesShared = files.All(file => file.IsShared || !file.Types.Any(type => type.IsRules()));
        bool hasFrames = files.Any(file => file.Types.Any(type => type.IsFrameRules()));
        foreach (AuthorsFile file in files)
        {
            if (hasFrames && file.IsShared) FloatCheck.Run(file, problems);
            new LibraryCheck(file, isInRules: file.IsShared || !areRulesShared, problems).Run();
            new StateWriteCheck(file, problems).Run();
        }
        new SharedStateCheck(files, problems).Run();
        TestCheck.Run(files, problems);
    }

    private static SyntaxTree Guarded(AuthorsFile file, Recursion recursion, GameSources sources)
    {
        string path = file.Tree.FilePath;
        byte[] checksum = file.Tree.GetText().GetChecksum().ToArray();
        if (sources.IsForDebugger)
        {
            // The text that was given has lost its byte-order mark and its CRs.
            path = Path.GetFullPath(Path.Combine(sources.Folder, path));
            checksum = ChecksumOnDisk(path) ?? checksum;
        }
        return CSharpSyntaxTree.ParseText(GuardedText.Of(file, recursion, checksum), Language, path);
    }

    /// <summary>An editor may be saving the file again. That must fail neither the editor nor this compilation.</summary>
    private static byte[]? ChecksumOnDisk(string path)
    {
        try
        {
            using var file = new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.ReadWrite | FileShare.Delete);
            return SHA256.HashData(file);
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            return null;
        }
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
