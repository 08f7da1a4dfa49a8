using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

/// <summary>A game's rules with the shapes of their types. Those that the game lacks are null.</summary>
internal sealed class GameModel
{
    private readonly FolderModel _folder;

    public GameModel(RulesClass rules, FolderModel folder)
    {
        Rules = rules;
        _folder = folder;
        View = Sent("TView");
        Options = Sent("TOptions");
        Control = Sent("TControl");
        Input = Sent("TInput");
        Entity = Sent("TEntity");
        Character = Sent("TCharacter");
        Creation = Sent("TCreation");
        if (!rules.HasFrames)
        {
            Commands = Subclasses("Parlor.Rules.Command");
            if (Commands != null) folder.AddToTable(Commands);
            Events = Subclasses("Parlor.Rules.RoomEvent");
        }
        if (rules.Own != null && rules.Argument("TControl") != null) Own = folder.ReadSent(rules.Own, At);
        State = folder.Reader.Read(rules.Argument("TState")!, At);
        if (State != null) ShapeChecks.CheckSaved(State, At, folder.Errors);
        if (!rules.HasFrames) CheckCommands();
    }

    public RulesClass Rules { get; }

    public Shape? State { get; }

    public Shape? View { get; }

    public Shape? Options { get; }

    public Shape? Control { get; }

    public Shape? Input { get; }

    public Shape? Entity { get; }

    public Shape? Character { get; }

    public Shape? Creation { get; }

    /// <summary>The part of the view that a client predicts.</summary>
    public Shape? Own { get; }

    public VariantShape? Commands { get; }

    public VariantShape? Events { get; }

    /// <summary>It is false after an error in one of the types that the rules are declared with.</summary>
    public bool IsComplete { get => field && State != null; private set; } = true;

    private Location At => Rules.Symbol.Locations[0];

    private Shape? Sent(string parameter)
    {
        if (Rules.Argument(parameter) is not ITypeSymbol type) return null;
        Shape? shape = _folder.ReadSent(type, At);
        if (shape == null) IsComplete = false;
        else _folder.AddToTable(shape);
        return shape;
    }

    private IEnumerable<INamedTypeSymbol> ConcreteSubclasses(string name) =>
        _folder.Source.SubclassesOf(_folder.Compilation.GetTypeByMetadataName(name)!).Where(type => !type.IsAbstract);

    private VariantShape? Subclasses(string name) => ConcreteSubclasses(name).Any()
        ? _folder.ReadSent(_folder.Compilation.GetTypeByMetadataName(name)!, At) as VariantShape
        : null;

    private void CheckCommands()
    {
        ErrorList errors = _folder.Errors;
        foreach (ObjectShape command in Commands?.Choices ?? []) ShapeChecks.ExpectNoField(command, "at", errors);
        const string advice = "declare a class that derives from Command";
        IMethodSymbol? apply = Rules.Override("Apply");
        if (ConcreteSubclasses("Parlor.Rules.Command").FirstOrDefault() is INamedTypeSymbol first)
        {
            string message = $"the command {first.Name} would do nothing; override Apply in {Rules.Symbol.Name}";
            if (apply == null) errors.Add(ErrorCode.Commands, first, message);
            return;
        }
        if (apply != null) errors.Add(ErrorCode.Commands, apply, "Apply has no command to apply; " + advice);
        if (Rules.HasTurns && Rules.Override("Bot") is IMethodSymbol bot)
        {
            errors.Add(ErrorCode.Commands, bot, "Bot has no command to choose; " + advice);
        }
    }

    /// <summary>The rules must not have their generated members yet.</summary>
    public void CheckNames()
    {
        ExpectFree("Game");
        ExpectFree("ParlorGame");
        ExpectFree("Encode", isMethod: true);
        if (Events != null) ExpectFree("Events");
        if (Own != null) ExpectFree("Predict", isMethod: true);
    }

    private void ExpectFree(string name, bool isMethod = false)
    {
        ISymbol? taken = Rules.Symbol.Name == name
            ? Rules.Symbol
            : Rules.Members(name).FirstOrDefault(member => !isMethod || member is not IMethodSymbol);
        if (taken == null) return;
        _folder.Errors.Add(
            ErrorCode.NameIsTaken, taken, $"Parlor adds a member named {name} to {Rules.Symbol.Name}; rename this");
    }
}
