using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Parlor.Host;

namespace Parlor.Compiler;

/// <summary>
/// The assemblies that a game is compiled against. A stored game must load on a later .NET, which keeps each type only
/// where the SDK's reference assemblies have it, and not where the runtime's own do.
/// </summary>
internal static class Libraries
{
    private static readonly string[] SystemNames =
    [
        "System.Runtime", "System.Collections", "System.Linq", "System.Memory", "System.ComponentModel.Primitives",
        "System.Diagnostics.Contracts",

        // Rules cannot use these, but the checks explain that better than an unknown name would.
        "System.Collections.Concurrent", "System.Collections.NonGeneric", "System.Console", "System.Linq.Expressions",
        "System.Net.Http", "System.Numerics.Vectors", "System.Runtime.InteropServices", "System.Runtime.Numerics",
        "System.Security.Cryptography", "System.Text.Encoding.Extensions", "System.Text.RegularExpressions",
        "System.Threading", "System.Threading.Thread", "System.Threading.ThreadPool",
    ];

    public static IReadOnlyList<MetadataReference> Read(string referenceFolder) => SystemNames
        .Select(name => Path.Combine(referenceFolder, name + ".dll"))
        .Append(typeof(ICompiler).Assembly.Location)
        .Select(path => MetadataReference.CreateFromFile(path))
        .ToArray();
}
