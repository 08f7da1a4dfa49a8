using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Parlor.Compiler.Generator;

/// <param name="ClientCode">The file that Unity and the server both compile. It is empty without a game.</param>
/// <param name="ServerCode">The file with `ParlorManifest`.</param>
/// <param name="Errors">If there are any, both files are empty.</param>
internal sealed record GeneratedCode(string ClientCode, string ServerCode, IReadOnlyList<Diagnostic> Errors);

/// <summary>Writes the codecs of a folder's types, and the code that joins its rules to Parlor.</summary>
internal static class CodeGenerator
{
    /// <summary>The author's code may have errors, since it uses what is generated here.</summary>
    public static GeneratedCode Generate(CSharpCompilation authorsCode, string gameName)
    {
        SyntaxTree[] trees = [.. authorsCode.SyntaxTrees];
        var folder = new FolderModel(authorsCode, trees);
        folder.Game?.CheckNames();
        if (folder.Errors.Found.Count > 0) return Failure(folder);
        if (folder.Game == null) return WithServerCode("", folder, null);

        var client = new ClientFile(folder, folder.Game, gameName);
        string clientCode = client.Write();
        if (trees.Any(tree => FolderPart.Of(tree) != FolderPart.Shared))
        {
            // The type of an argument in a handler or a test may follow from a member of the client's code.
            SyntaxTree clientTree = CSharpSyntaxTree.ParseText(clientCode, (CSharpParseOptions)trees[0].Options);
            folder = new FolderModel(authorsCode.AddSyntaxTrees(clientTree), trees);
            client = new ClientFile(folder, folder.Game!, gameName);
        }
        return WithServerCode(clientCode, folder, client.Codecs);
    }

    private static GeneratedCode WithServerCode(string clientCode, FolderModel folder, CodecClass? clientCodecs)
    {
        string serverCode = ServerFile.Write(folder, clientCodecs);
        return folder.Errors.Found.Count > 0 ? Failure(folder) : new GeneratedCode(clientCode, serverCode, []);
    }

    private static GeneratedCode Failure(FolderModel folder) => new("", "", folder.Errors.Found);
}
