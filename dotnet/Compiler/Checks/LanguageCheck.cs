using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

namespace Parlor.Compiler.Checks;

/// <summary>
/// Refuses parts of the language. It needs only the syntax, so it comes before the compiler's own errors about them,
/// which would tell the author to add a flag or a reference.
/// </summary>
internal static class LanguageCheck
{
    public static void Run(SyntaxTree tree, Problems problems)
    {
        foreach (SyntaxToken token in tree.GetRoot().DescendantTokens())
        {
            if (ProblemOf(token) is var (problem, message)) problems.Add(problem, token.GetLocation(), message);
        }
    }

    private static (Problem, string)? ProblemOf(SyntaxToken token) => token.Kind() switch
    {
        SyntaxKind.AsyncKeyword =>
            (Problem.Threads, "'async' code would run after the call has ended. To act later, use room.SetTimer."),
        SyntaxKind.LockKeyword =>
            (Problem.Threads, "'lock' is not needed, because a room runs one call at a time. Remove it."),
        SyntaxKind.UnsafeKeyword =>
            (Problem.Unmanaged, "'unsafe' code could crash the server. Use arrays or Span<T>."),
        SyntaxKind.ExternKeyword =>
            (Problem.Unmanaged, "An 'extern' method runs code that a replay cannot repeat. Write it in C#."),
        SyntaxKind.TildeToken when token.Parent is DestructorDeclarationSyntax =>
            (Problem.Unmanaged, "A finalizer runs at an unknown time. Remove it."),
        SyntaxKind.RecordKeyword =>
            (Problem.OtherLanguage, "Unity cannot compile a record. Use a class or a struct."),
        SyntaxKind.InitKeyword =>
            (Problem.OtherLanguage, "Unity cannot compile 'init'. Use 'set', or give the value to a constructor."),
        SyntaxKind.IdentifierToken when token.Parent is IdentifierNameSyntax name => ProblemOf(name),
        _ => null,
    };

    private static (Problem, string)? ProblemOf(IdentifierNameSyntax name) => name.Identifier.ValueText switch
    {
        "dynamic" when SyntaxFacts.IsInTypeOnlyContext(name) =>
            (Problem.Reflection, "'dynamic' needs reflection. Use an interface or a base class."),
        "UnityEngine" or "UnityEditor" or "MonoBehaviour" => InUnity(name),
        "Unity" when name.Parent is QualifiedNameSyntax outer && outer.Left == name &&
            name.Ancestors().OfType<UsingDirectiveSyntax>().Any() => InUnity(name),
        _ => null,
    };

    private static (Problem, string) InUnity(IdentifierNameSyntax name) => (Problem.UnityEngine,
        $"The server has no '{name}'. Move this code out of the game's folder, or put it inside " +
        "#if UNITY_5_3_OR_NEWER. In rules, use FixedVec2 for Vector2, Math for Mathf " +
        "and RulesLog.Write for Debug.Log.");
}
