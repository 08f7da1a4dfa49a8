using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Operations;

namespace Parlor.Compiler.Checks;

using TypeKind = Microsoft.CodeAnalysis.TypeKind;

/// <summary>Refuses values that all rooms share and that can change: statics, and the fields of the rules.</summary>
internal sealed class SharedStateCheck(IReadOnlyList<AuthorsFile> files, Problems problems)
{
    private readonly Immutability _immutability = new(files.SelectMany(file => file.Types).ToArray());

    public void Run()
    {
        ISymbol[] shared = files.SelectMany(file => file.Types)
            .SelectMany(type => type.GetMembers().Where(member => member.IsStatic || type.IsRules()))
            .Where(member => member.Locations.Any(place => files.Any(file => file.Tree == place.SourceTree)))
            .ToArray();
        foreach (ISymbol member in shared) CheckMember(member);
        if (_immutability.HasSeenDelegate) CheckCaptures(shared);
        foreach (IOperation operation in files.SelectMany(file => file.Operations)) CheckCast(operation);
    }

    private void CheckMember(ISymbol member)
    {
        string? flaw = member switch
        {
            IEventSymbol { AddMethod.IsImplicitlyDeclared: true } => "To tell the clients, use room.Emit.",
            IFieldSymbol { IsConst: false, IsReadOnly: false } field => "Move it into the state, or " +
                (field.AssociatedSymbol == null ? "make it const or readonly." : "remove its setter."),
            IFieldSymbol { IsConst: false } field => _immutability.FlawOf(field.Type),
            _ => null,
        };
        if (flaw == null) return;
        ISymbol named = (member as IFieldSymbol)?.AssociatedSymbol ?? member;
        problems.Add(
            Problem.SharedState, named.Locations[0], $"All rooms share '{named.Name}', so it must not change. {flaw}");
    }

    /// <summary>Looks at the delegates that the initializers make, also in the methods that they call.</summary>
    private void CheckCaptures(IEnumerable<ISymbol> shared)
    {
        ILookup<ISymbol?, IOperation> code = AuthorsFile.CodeByMember(files);
        var reached = new HashSet<ISymbol>(shared.Where(RunsOnLoad), SymbolEqualityComparer.Default);
        var waiting = new Queue<ISymbol>(reached);
        while (waiting.TryDequeue(out ISymbol? member))
        {
            foreach (IOperation operation in code[member].SelectMany(body => body.Descendants()))
            {
                if (operation is IDelegateCreationOperation creation && !IsUsedAtOnce(creation)) CheckCapture(creation);
                ISymbol? used = operation.UsedMember()?.OriginalDefinition;
                if (used != null && !IsInKeptFunction(operation) && reached.Add(used)) waiting.Enqueue(used);
            }
        }
    }

    private static bool RunsOnLoad(ISymbol member) => member is IFieldSymbol or IMethodSymbol
    {
        MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor,
    };

    /// <summary>A library method, such as `Select`, calls the delegate and does not keep it.</summary>
    private static bool IsUsedAtOnce(IDelegateCreationOperation creation) =>
        creation.Parent is IArgumentOperation { Parameter: { } parameter } && parameter.IsFromLibrary() &&
        parameter.OriginalDefinition.Type.TypeKind == TypeKind.Delegate && parameter.ContainingType.Name != "Comparer";

    private static bool IsInKeptFunction(IOperation operation)
    {
        for (IOperation? outer = operation.Parent; outer != null; outer = outer.Parent)
        {
            if (outer is IDelegateCreationOperation creation && !IsUsedAtOnce(creation)) return true;
        }
        return false;
    }

    private void CheckCapture(IDelegateCreationOperation creation)
    {
        if (IsInKeptFunction(creation)) return;
        SyntaxNode? function = creation.Target switch
        {
            IAnonymousFunctionOperation lambda => lambda.Syntax as AnonymousFunctionExpressionSyntax,
            IMethodReferenceOperation { Method: { MethodKind: MethodKind.LocalFunction } local } =>
                local.DeclaringSyntaxReferences[0].GetSyntax(),
            _ => null,
        };
        string? name = function == null
            ? ChangingTarget(creation)?.Syntax.ToString()
            : ChangingCapture(creation.SemanticModel!.AnalyzeDataFlow(function))?.Name;
        if (name == null) return;
        problems.Add(Problem.SharedState, creation.Syntax, "All rooms may share this function, and it holds " +
            $"'{name}', which can change. Move that into the state, and pass it as an argument.");
    }

    private IOperation? ChangingTarget(IDelegateCreationOperation creation) =>
        creation.Target is IMethodReferenceOperation { Instance: { Type: { } type } target } &&
        _immutability.FlawOf(type) != null ? target : null;

    private ISymbol? ChangingCapture(DataFlowAnalysis flow) => flow.CapturedInside
        .Except(flow.VariablesDeclared, SymbolEqualityComparer.Default)
        .FirstOrDefault(variable => flow.WrittenInside.Contains(variable) ||
            _immutability.FlawOf(
                variable is ILocalSymbol local ? local.Type : ((IParameterSymbol)variable).Type) != null);

    private void CheckCast(IOperation operation)
    {
        (ITypeSymbol? from, ITypeSymbol? to) = operation switch
        {
            IConversionOperation cast => (cast.Operand.WithoutConversions().Type, cast.Type),
            IDeclarationPatternOperation pattern => (pattern.InputType, pattern.NarrowedType),
            IRecursivePatternOperation { DeclaredSymbol: not null } pattern =>
                (pattern.InputType, pattern.NarrowedType),
            IForEachLoopOperation { LoopControlVariable: IVariableDeclaratorOperation item } loop =>
                (ItemOf(loop.Collection), item.Symbol.Type),
            IInvocationOperation { TargetMethod.Name: "Cast" or "OfType", Arguments: [var all] } call =>
                (ItemOf(all.Value), ItemOf(call)),
            _ => default,
        };
        if (from != null && to != null && IsReadOnlyView(from) && CanChangeItems(to))
        {
            problems.Add(Problem.CastToMutable, operation.Syntax,
                "With this cast, a collection that all rooms share could change. Copy it with ToList() or ToArray().");
        }
    }

    private static ITypeSymbol? ItemOf(IOperation collection) =>
        collection.WithoutConversions().Type is INamedTypeSymbol { TypeArguments: [var item] } ? item : null;

    private static bool IsReadOnlyView(ITypeSymbol type) => type.IsFromLibrary() &&
        type.Name is "IReadOnlyList" or "IReadOnlyCollection" or "IReadOnlyDictionary" or "IEnumerable";

    private static bool CanChangeItems(ITypeSymbol type) =>
        type.Name is not ("String" or "ReadOnlyCollection") &&
        type.AllInterfaces.Append(type).Any(one => one.Name is "ICollection" or "OrderedMap");
}
