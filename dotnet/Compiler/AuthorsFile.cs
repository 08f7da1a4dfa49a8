using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;
using Parlor.Compiler.Generator;

namespace Parlor.Compiler;

/// <summary>One of the author's files, bound once for all the checks and guards.</summary>
internal sealed class AuthorsFile
{
    public AuthorsFile(Compilation compilation, SyntaxTree tree)
    {
        Model = compilation.GetSemanticModel(tree);
        Nodes = tree.GetRoot().DescendantNodes().ToArray();
        Operations = Nodes.Where(HoldsCode)
            .Select(node => Model.GetOperation(node))
            .Where(operation => operation is { Parent: null })
            .SelectMany(operation => operation.DescendantsAndSelf())
            .ToArray();
        Types = Nodes.OfType<TypeDeclarationSyntax>()
            .Select(type => (INamedTypeSymbol)Model.GetDeclaredSymbol(type)!)
            .ToArray();
    }

    public SemanticModel Model { get; }

    public SyntaxTree Tree => Model.SyntaxTree;

    public bool IsShared => FolderPart.Of(Tree) == FolderPart.Shared;

    public IReadOnlyList<SyntaxNode> Nodes { get; }

    public IReadOnlyList<IOperation> Operations { get; }

    public IReadOnlyList<INamedTypeSymbol> Types { get; }

    /// <summary>The bodies of each member. A property's initializer belongs to its backing field.</summary>
    public static ILookup<ISymbol?, IOperation> CodeByMember(IEnumerable<AuthorsFile> files) => files
        .SelectMany(file => file.Operations)
        .Where(operation => operation.Parent == null)
        .ToLookup(MemberOf, SymbolEqualityComparer.Default);

    private static ISymbol? MemberOf(IOperation body) => body switch
    {
        IFieldInitializerOperation initializer => initializer.InitializedFields[0],
        IPropertyInitializerOperation initializer => initializer.InitializedProperties[0].BackingField(),
        _ => body.SemanticModel!.GetDeclaredSymbol(body.Syntax.FirstAncestorOrSelf<MemberDeclarationSyntax>()!),
    };

    private static bool HoldsCode(SyntaxNode node) => node switch
    {
        BaseMethodDeclarationSyntax or AccessorDeclarationSyntax => true,
        ArrowExpressionClauseSyntax => node.Parent is BasePropertyDeclarationSyntax,
        EqualsValueClauseSyntax => node.Parent is not VariableDeclaratorSyntax { Parent.Parent: StatementSyntax },
        _ => false,
    };
}
