using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Parlor.Host;

namespace Parlor.Compiler;

/// <summary>The assemblies that a game is compiled against. They are read once, and shared by every compile.</summary>
internal static class Libraries
{
    private static readonly string[] SystemNames =
    [
        "System.Private.CoreLib", "System.Runtime", "System.Collections", "System.Linq", "System.Memory",
        "System.Runtime.Numerics", "System.Text.RegularExpressions",

        // Rules cannot use these, but the checks explain that better than an unknown name would.
        "System.Collections.Concurrent", "System.Collections.NonGeneric", "System.Console", "System.Net.Http",
        "System.Linq.Expressions", "System.Security.Cryptography", "System.Threading",
    ];

    public static IReadOnlyList<MetadataReference> All { get; } = SystemNames
        .Select(name => Path.Combine(Path.GetDirectoryName(typeof(object).Assembly.Location)!, name + ".dll"))
        .Append(typeof(ICompiler).Assembly.Location)
        .Select(path => MetadataReference.CreateFromFile(path))
        .ToArray();
}
