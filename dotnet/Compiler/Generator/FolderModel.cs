using System.Collections.Generic;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

/// <summary>The types of a folder that need codecs. At first it has only those that Unity needs too.</summary>
internal sealed class FolderModel
{
    private readonly IReadOnlyCollection<SyntaxTree> _authorsTrees;
    private readonly List<Shape> _table = [];

    public FolderModel(Compilation compilation, IReadOnlyCollection<SyntaxTree> authorsTrees)
    {
        _authorsTrees = authorsTrees;
        Compilation = compilation;
        Source = new SourceTypes(compilation, authorsTrees);
        Reader = new ShapeReader(Source, Errors);
        if (RulesClass.Find(Source, Errors) is not RulesClass rules) return;
        var game = new GameModel(rules, this);
        if (!game.IsComplete) return;
        Game = game;
        AddUsedTypes(authorsTrees.Where(tree => FolderPart.Of(tree) == FolderPart.Shared));
    }

    public Compilation Compilation { get; }

    public ErrorList Errors { get; } = new();

    public SourceTypes Source { get; }

    public ShapeReader Reader { get; }

    /// <summary>Null if the folder has only handlers, or after an error in the declaration of its rules.</summary>
    public GameModel? Game { get; }

    /// <summary>What goes into the `CodecTable`, besides the events.</summary>
    public IReadOnlyList<Shape> Table => _table;

    public void AddServerTypes()
    {
        AddUsedTypes(_authorsTrees.Where(tree => Game == null || FolderPart.Of(tree) != FolderPart.Shared));
        foreach (TypeUse use in UsedTypes.OfHandlers(Source)) Add(use);
    }

    public Shape? ReadSent(ITypeSymbol type, Location? at)
    {
        Shape? shape = Reader.Read(type, at);
        if (shape != null) ShapeChecks.CheckSent(shape, Errors);
        return shape;
    }

    /// <summary>The table has one row for each type of the runtime, and an event's row must keep its name.</summary>
    public void AddToTable(Shape shape)
    {
        IEnumerable<Shape> rows = _table.Concat(Game?.Events?.Choices ?? []);
        if (rows.All(row => Names.InCode(row.Type) != Names.InCode(shape.Type))) _table.Add(shape);
    }

    private void AddUsedTypes(IEnumerable<SyntaxTree> trees)
    {
        foreach (TypeUse use in UsedTypes.InCalls(Compilation, trees)) Add(use);
    }

    private void Add(TypeUse use)
    {
        if (ReadSent(use.Type, use.At) is Shape shape) AddToTable(shape);
    }
}
