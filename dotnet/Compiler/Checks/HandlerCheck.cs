using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Parlor.Compiler.Generator;
using Parlor.Host;

namespace Parlor.Compiler.Checks;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>Refuses a handler that the server could not call.</summary>
internal sealed class HandlerCheck(Problems problems)
{
    private readonly Dictionary<(string Kind, string Name), IMethodSymbol> _seen = [];

    public void Run(SemanticModel model)
    {
        IEnumerable<IMethodSymbol> methods = model.SyntaxTree.GetRoot().DescendantNodes()
            .Where(node => node is MethodDeclarationSyntax or LocalFunctionStatementSyntax or AccessorDeclarationSyntax)
            .Select(node => (IMethodSymbol)model.GetDeclaredSymbol(node)!)
            .Where(method => method.PartialDefinitionPart == null);
        foreach (IMethodSymbol method in methods)
        {
            foreach (string kind in KindsOf(method))
            {
                string? problem = PlaceProblem(method) ?? SignatureProblem(kind, method) ?? NameProblem(kind, method);
                if (problem == null) continue;
                problems.Add(Problem.Handler, method.Locations[0], $"'{method.Name}' has [{kind}], so {problem}");
            }
        }
    }

    private static IEnumerable<string> KindsOf(IMethodSymbol method) => method.GetAttributes()
        .Select(attribute => attribute.AttributeClass)
        .Where(type => type?.BaseType?.FullName() == "Parlor.Server.HandlerAttribute")
        .Select(type => type!.Name[..^"Attribute".Length])
        .Distinct();

    private static string? PlaceProblem(IMethodSymbol method)
    {
        if (FolderPart.Of(method.Locations[0].SourceTree!) != FolderPart.Server) return "its file must be in Server/.";
        if (!method.IsStatic || method.MethodKind != MethodKind.Ordinary) return "it must be a class's static method.";
        bool isGeneric = method.IsGenericMethod || method.ContainingType.IsGenericType;
        return isGeneric ? "neither it nor its class can be generic." : null;
    }

    private static string? SignatureProblem(string kind, IMethodSymbol method)
    {
        ITypeSymbol[] types = method.Parameters.Select(parameter => parameter.Type).ToArray();
        bool hasContext = types is [var first, ..] && first.FullName() == "Parlor.Server.IContext";
        bool returnsData = method.ReturnsVoid || IsData(method.ReturnType);
        bool Takes(string name) => hasContext && types is [_, var second] && second.FullName() == name;
        bool TakesDataIn(string name) => Takes(name) && IsData(((INamedTypeSymbol)types[1]).TypeArguments[0]);

        (bool fits, string form) = kind switch
        {
            "Route" or "AdminRoute" => (
                hasContext && returnsData && (types is [_] || (types is [_, var args] && IsData(args))),
                "Result NAME(IContext context, Args args)`, where Result and Args are classes of your own. " +
                "It may return void, and may leave out args."),
            "OnEnter" => (
                returnsData && TakesDataIn("Parlor.Server.SeatEntry"),
                "Data NAME(IContext context, SeatEntry<Args> entry)`, where Data and Args are classes of your own. " +
                "It may return void, and Args may be None."),
            "OnExit" => (
                method.ReturnsVoid && TakesDataIn("Parlor.Server.SeatExit"),
                "void NAME(IContext context, SeatExit<Data> exit)`, where Data is a class of your own, or None."),
            "OnResult" => (
                method.ReturnsVoid && Takes("Parlor.MatchSummary"),
                "void NAME(IContext context, MatchSummary match)`."),
            "OnReply" => (
                method.ReturnsVoid && Takes("Parlor.Server.HttpReply"),
                "void NAME(IContext context, HttpReply reply)`."),
            "OnMessage" => (
                method.ReturnsVoid && Takes("Parlor.Server.DialectMessage"),
                "void NAME(IContext context, DialectMessage message)`."),
            "Job" => (method.ReturnsVoid && hasContext && types is [_], "void NAME(IContext context)`."),
            _ => (types is [] && IsArrayOfStrings(method.ReturnType), "string[] NAME()`."),
        };
        bool isByValue = method.RefKind == RefKind.None && method.Parameters.All(one => one.RefKind == RefKind.None);
        return fits && isByValue ? null : "it must be `static " + form.Replace("NAME", method.Name);
    }

    /// <summary>Arguments, results and seats' data travel as maps.</summary>
    private static bool IsData(ITypeSymbol type) =>
        type is INamedTypeSymbol { TypeKind: TypeKind.Class or TypeKind.Struct } &&
        (!type.IsFromLibrary() || type.FullName() is "Parlor.Rules.None" or "Parlor.Value");

    private static bool IsArrayOfStrings(ITypeSymbol type) =>
        type is IArrayTypeSymbol { Rank: 1, ElementType.SpecialType: SpecialType.System_String };

    private string? NameProblem(string kind, IMethodSymbol method)
    {
        if (kind == "OnMessage") return null;
        bool isNamed = kind is "Route" or "AdminRoute" or "Job" or "OnReply";
        (string, string) key = (kind, isNamed ? WireName.Of(method.Name) : "");
        if (_seen.TryAdd(key, method)) return null;
        string other = $"{_seen[key].ContainingType.Name}.{_seen[key].Name}";
        return isNamed ? $"it needs another name than '{other}'." : $"'{other}' cannot have that too.";
    }
}
