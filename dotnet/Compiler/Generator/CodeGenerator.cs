using System.Collections.Generic;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Parlor.Compiler.Generator;

internal sealed record GeneratedCode(string ClientCode, string ServerCode, IReadOnlyList<Diagnostic> Errors);

internal static class CodeGenerator
{
    public static GeneratedCode Generate(CSharpCompilation authorsCode, string gameName) => new("", """
        public sealed class ParlorManifest : global::Parlor.Host.IManifest
        {
            public global::Parlor.Game? Game => null;
            public global::Parlor.Rules.CodecTable Codecs { get; } = new global::Parlor.Rules.CodecTable();
            public string? Describe(global::System.Type type) => null;
        }
        """, []);
}
