using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using static Parlor.Compiler.Guards.Edits;

namespace Parlor.Compiler.Guards;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>
/// Makes loops and calls count their steps, and keeps the author's handlers from hiding a passed limit.
/// </summary>
internal sealed class FlowGuards(AuthorsFile file, Recursion recursion, Edits edits)
{
    private const string Step = $" {Guard}.Step(); ";
    private const string Enter = $" {Guard}.Enter(); ";

    public void Add()
    {
        foreach (SyntaxNode node in file.Nodes) Add(node);
    }

    private void Add(SyntaxNode node)
    {
        switch (node)
        {
            case ForStatementSyntax loop:
                Prefix(loop.Statement, Step);
                break;
            case CommonForEachStatementSyntax loop:
                Prefix(loop.Statement, Step);
                break;
            case WhileStatementSyntax loop:
                Prefix(loop.Statement, Step);
                break;
            case DoStatementSyntax loop:
                Prefix(loop.Statement, Step);
                break;
            case GotoStatementSyntax jump:
                Prefix(jump, Step);
                break;
            case BlockSyntax { Parent: BaseMethodDeclarationSyntax or AccessorDeclarationSyntax } body:
                GuardBlockBody(body);
                break;
            case BlockSyntax { Parent: LocalFunctionStatementSyntax or AnonymousFunctionExpressionSyntax } body:
                Prefix(body, Enter);
                break;
            case ArrowExpressionClauseSyntax arrow:
                GuardArrowBody(arrow);
                break;
            case LambdaExpressionSyntax { ExpressionBody: { } body } lambda:
                var function = (IMethodSymbol)file.Model.GetSymbolInfo(lambda).Symbol!;
                edits.Wrap(body, "{" + Enter + Return(function, body), "; }");
                break;
            case BaseObjectCreationExpressionSyntax creation when RunsBeforeConstructorBody(creation):
                GuardCreation(creation);
                break;
            case CatchClauseSyntax clause:
                GuardCatch(clause);
                break;
            case FinallyClauseSyntax clause when CanBeSkipped(clause.Block):
                edits.Wrap(clause.Block, $"{{ if ({Guard}.MayCleanUp()) ", " }");
                break;
        }
    }

    private void Prefix(StatementSyntax statement, string code)
    {
        if (statement is BlockSyntax block) edits.InsertAfter(block.OpenBraceToken, code);
        else edits.Wrap(statement, "{" + code, " }");
    }

    private void GuardBlockBody(BlockSyntax body)
    {
        var method = (IMethodSymbol)file.Model.GetDeclaredSymbol(body.Parent!)!;
        if (recursion.IsPossibleIn(method)) Prefix(body, Entry(method));
    }

    private void GuardArrowBody(ArrowExpressionClauseSyntax arrow)
    {
        ISymbol member = file.Model.GetDeclaredSymbol(arrow.Parent!)!;
        IMethodSymbol method = member is IPropertySymbol property ? property.GetMethod! : (IMethodSymbol)member;
        if (!recursion.IsPossibleIn(method)) return;
        (string open, string close) = member is IPropertySymbol ? ("{ get {", "; } }") : ("{", "; }");
        edits.Remove(arrow.ArrowToken);
        edits.Wrap(arrow.Expression, open + Entry(method) + Return(method, arrow.Expression), close);
        edits.Remove(arrow.Parent!.GetLastToken());
    }

    private static string Entry(IMethodSymbol method) =>
        method.IsDispose() ? $" if (!{Guard}.MayCleanUp()) return; " + Step : Enter;

    private static string Return(IMethodSymbol method, ExpressionSyntax body) =>
        method.ReturnsVoid || body is ThrowExpressionSyntax ? "" : "return ";

    private static bool RunsBeforeConstructorBody(SyntaxNode node) =>
        node.Ancestors().FirstOrDefault(outer => outer is AnonymousFunctionExpressionSyntax or
            ConstructorInitializerSyntax or AccessorListSyntax or ArrowExpressionClauseSyntax or
                MemberDeclarationSyntax)
            is ConstructorInitializerSyntax or FieldDeclarationSyntax or PropertyDeclarationSyntax;

    private void GuardCreation(BaseObjectCreationExpressionSyntax creation)
    {
        ITypeSymbol type = file.Model.GetTypeInfo(creation).Type!;
        if (!type.IsFromLibrary() && type.TypeKind != TypeKind.Enum)
        {
            edits.Wrap(creation, $"({Guard}.Enter() ? ", " : throw null)");
        }
    }

    private void GuardCatch(CatchClauseSyntax clause)
    {
        if (clause.Filter != null) edits.Wrap(clause.Filter.FilterExpression, $"{Guard}.MayCatch() && (", ")");
        else edits.Wrap(clause.Block, $" when ({Guard}.MayCatch()) ", "");
    }

    /// <summary>The code after a `finally` may need it to assign a variable, or not to end.</summary>
    private bool CanBeSkipped(BlockSyntax block)
    {
        DataFlowAnalysis data = file.Model.AnalyzeDataFlow(block)!;
        return file.Model.AnalyzeControlFlow(block)!.EndPointIsReachable && data.DefinitelyAssignedOnExit
            .All(variable =>
                data.DefinitelyAssignedOnEntry.Contains(variable) || data.VariablesDeclared.Contains(variable));
    }
}
