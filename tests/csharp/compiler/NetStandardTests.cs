using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Parlor.Compiler.Checks;

namespace Parlor.Tests.Compiler;

public static class NetStandardTests
{
    /// <summary>Only the .NET 8 SDK has this file, and scripts/lint-unity installs that.</summary>
    private static readonly string Reference =
        (Environment.GetEnvironmentVariable("DOTNET_8_ROOT") ?? "build/dotnet-sdk/lib/dotnet") +
        "/packs/NETStandard.Library.Ref/2.1.0/ref/netstandard2.1/netstandard.dll";

    /// <summary>Code that uses these on the server finds an older overload in Unity.</summary>
    private static readonly string[] Harmless =
    [
        "Dictionary<TKey, TValue>.KeyCollection.Contains(TKey)", "Enumerable.Reverse<TSource>(TSource[])",
        "SortedDictionary<TKey, TValue>.KeyCollection.Contains(TKey)", "TimeSpan.FromDays(int)",
        "TimeSpan.FromHours(int)", "TimeSpan.FromMilliseconds(long)", "TimeSpan.FromMinutes(long)",
        "TimeSpan.FromSeconds(long)", "Uri.Equals(Uri?)",
    ];

    public static void UnityHasEveryAllowedMember()
    {
        if (!File.Exists(Reference))
        {
            Console.WriteLine("SKIPPED: the allowed library is only checked after scripts/lint-unity has run");
            return;
        }
        var server = CSharpCompilation.Create("server", null, Sdk.Libraries);
        var unity = CSharpCompilation.Create("unity", null, [MetadataReference.CreateFromFile(Reference)]);
        ISymbol[] allowed = PublicMembers(server.GlobalNamespace).Where(IsAllowed).ToArray();
        IEnumerable<string> missing = allowed
            .Where(member => DocumentationCommentId.GetFirstSymbolForDeclarationId(
                DocumentationCommentId.CreateDeclarationId(member)!, unity) == null)
            .Select(member => member.ToDisplayString(SymbolDisplayFormat.CSharpShortErrorMessageFormat));
        Expect.True(allowed.Length > 1000, "many allowed members");
        Expect.Equal("", string.Join("\n", missing.Except(Harmless)));
    }

    private static IEnumerable<ISymbol> PublicMembers(INamespaceOrTypeSymbol outer) => outer.GetMembers()
        .Where(member => member.DeclaredAccessibility == Accessibility.Public)
        .SelectMany(member => member is INamespaceOrTypeSymbol inner ? PublicMembers(inner) : [member]);

    private static bool IsAllowed(ISymbol member) =>
        !member.IsOverride && AllowedLibrary.Has(member, isInRules: false) &&
        (member is not IMethodSymbol method || (method.AssociatedSymbol == null && !NewerOverloads.Has(method)));
}
