using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Microsoft.CodeAnalysis;
using Parlor.Compiler;

namespace Parlor.Tests;

/// <summary>The SDK whose runtime runs these tests.</summary>
internal static class Sdk
{
    private static readonly string Packs =
        Path.Combine(RuntimeEnvironment.GetRuntimeDirectory(), "../../../packs/Microsoft.NETCore.App.Ref");

    private static readonly string References = Directory.GetDirectories(Packs, "10.*").First() + "/ref/net10.0";

    public static GameCompiler Compiler { get; } = new(References);

    public static IReadOnlyList<MetadataReference> Libraries { get; } = Parlor.Compiler.Libraries.Read(References);
}
