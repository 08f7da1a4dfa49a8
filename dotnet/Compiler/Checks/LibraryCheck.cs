using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Parlor.Compiler.Generator;

namespace Parlor.Compiler.Checks;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>Refuses the types and members that a file may not use.</summary>
internal sealed class LibraryCheck(AuthorsFile file, bool isInRules, Problems problems)
{
    /// <summary>These types of the namespace Parlor are not for clients alone.</summary>
    private static readonly HashSet<string> SharedParlorTypes =
    [
        "EventKind", "FrameGame", "Game", "MatchResult", "ParlorException", "Record", "StrictMath", "TickGame", "Value",
        "ValueKind", "Vec", "World",
    ];

    public void Run()
    {
        foreach (IOperation operation in file.Operations)
        {
            if (operation.UsedMember() is { } member) CheckMember(member, operation);
        }
        foreach (SimpleNameSyntax name in file.Nodes.OfType<SimpleNameSyntax>().Where(MayNameType)) CheckName(name);
        foreach (ISymbol member in file.Types.SelectMany(type => type.GetMembers()).Where(HasCovariantReturn))
        {
            problems.Add(Problem.OtherLanguage, member.Locations[0],
                "Unity cannot run an override that changes the return type. Use the base class's type.");
        }
    }

    /// <summary>To look up a called method, Roslyn binds all of the chain of calls before it again.</summary>
    private static bool MayNameType(SimpleNameSyntax name) => !name.IsVar &&
        !(name.Parent is MemberAccessExpressionSyntax { Parent: InvocationExpressionSyntax } call && call.Name == name);

    private void CheckName(SimpleNameSyntax name)
    {
        ISymbol? symbol = file.Model.GetSymbolInfo(name).Symbol;
        if (symbol is IMethodSymbol { MethodKind: MethodKind.Constructor } attribute) symbol = attribute.ContainingType;
        if (symbol is INamespaceSymbol space && space.FullName() == "Parlor.Server" && file.IsShared)
        {
            RefuseServerCode(symbol, name);
        }

        // The member of a static class gives the better advice.
        bool hasMember = name.Parent is MemberAccessExpressionSyntax access && symbol is { IsStatic: true } &&
            file.Model.GetSymbolInfo(access).Symbol is not INamespaceOrTypeSymbol;
        if (symbol is INamedTypeSymbol { IsNativeIntegerType: false } && !hasMember) Check(symbol, name);
    }

    private void CheckMember(ISymbol member, IOperation operation)
    {
        if (member.ContainingType is not { IsAnonymousType: false }) return;
        SyntaxNode place = operation.Syntax is InvocationExpressionSyntax call ? call.Expression : operation.Syntax;
        if (place is MemberAccessExpressionSyntax access) place = access.Name;
        if (!Check(member, place)) return;

        if (IsHashCode(member) && !IsInGetHashCode(place))
        {
            problems.Add(Problem.HashCode, place, "A hash code differs from one run to the next, so use it only " +
                "inside another GetHashCode. For a number that stays the same, compute your own from the fields.");
        }
        if (member is IMethodSymbol method && method.IsFromLibrary() && method.ContainingAssembly.Name != "Parlor" &&
            CallCheck.ProblemOf(method, operation, isInRules) is var (problem, advice))
        {
            Refuse(problem, member, place, advice);
        }
    }

    /// <summary>Gives whether the symbol is allowed.</summary>
    private bool Check(ISymbol symbol, SyntaxNode place)
    {
        if (file.IsShared && IsServerCode(symbol)) return RefuseServerCode(symbol, place);
        if (!symbol.IsFromLibrary()) return true;
        if (symbol.ContainingAssembly.Name == "Parlor")
        {
            return IsForGames(symbol) || Refuse(Problem.ClientCode, symbol, place,
                "is for a client or for Parlor itself. Move this code out of the game's folder.");
        }
        if (AllowedLibrary.Has(symbol, isInRules)) return true;
        (Problem problem, string advice) = Advice.For(symbol);
        return Refuse(problem, symbol, place, advice);
    }

    private bool IsForGames(ISymbol symbol)
    {
        INamedTypeSymbol type = symbol as INamedTypeSymbol ?? symbol.ContainingType;
        return type.ContainingNamespace.FullName() switch
        {
            "Parlor.Rules" => symbol.FullName() != "Parlor.Rules.RulesLog.Output" && type.Name != "CodecTable",
            "Parlor.Server" => true,

            // Handlers are also given plain data, such as a player or a finished match.
            "Parlor" => SharedParlorTypes.Contains(type.Name) ||
                (!file.IsShared &&
                    (type.TypeKind == TypeKind.Enum || type.SelfAndBases().Any(one => one.Name == "Record"))),
            _ => false,
        };
    }

    private static bool IsServerCode(ISymbol symbol)
    {
        if (symbol.IsFromLibrary()) return symbol.ContainingNamespace.FullName() == "Parlor.Server";
        if (symbol is IMethodSymbol { PartialImplementationPart: { } body }) symbol = body;
        return symbol.Locations.Length > 0 && !symbol.IsImplicitlyDeclared && symbol.Locations.All(location =>
            location.SourceTree is { } tree && FolderPart.Of(tree) != FolderPart.Shared);
    }

    private static bool IsHashCode(ISymbol member) =>
        member.Name == "GetHashCode" || member.ContainingType.FullName() == "System.HashCode";

    private static bool IsInGetHashCode(SyntaxNode node) =>
        node.FirstAncestorOrSelf<MethodDeclarationSyntax>()?.Identifier.ValueText == "GetHashCode";

    private static bool HasCovariantReturn(ISymbol member) =>
        member is IMethodSymbol { IsGenericMethod: false, OverriddenMethod: { } first } method &&
        method.ReturnType is INamedTypeSymbol && first.ReturnType.IsReferenceType &&
        !SymbolEqualityComparer.Default.Equals(
            method.ReturnType.OriginalDefinition, first.ReturnType.OriginalDefinition);

    private bool RefuseServerCode(ISymbol symbol, SyntaxNode place) => Refuse(Problem.ServerCode, symbol, place,
        "is only on the server, so Unity could not compile this file. Move this code into Server/ or Tests/, " +
        "or move what it needs out of there.");

    private bool Refuse(Problem problem, ISymbol symbol, SyntaxNode place, string advice)
    {
        string name = symbol switch
        {
            INamespaceSymbol => symbol.FullName(),
            INamedTypeSymbol => symbol.Name,
            IMethodSymbol { MethodKind: MethodKind.Constructor } or IPropertySymbol { IsIndexer: true } =>
                symbol.ContainingType.Name,
            _ => $"{symbol.ContainingType.Name}.{symbol.Name}",
        };
        problems.Add(problem, place, $"'{name}' {advice}");
        return false;
    }
}
