using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;
using Parlor.Rules;

namespace Parlor.Host;

/// <summary>One version of a compiled folder, in a context of its own so that it can be unloaded.</summary>
internal sealed class LoadedGame : ITarget, IDisposable
{
    private readonly AssemblyLoadContext _context = new("game", isCollectible: true);
    private readonly UntypedRules? _rules;
    private HostedHandlers? _handlers;
    private HostedTest? _test;

    public LoadedGame(byte[] assembly)
    {
        try
        {
            Assembly = _context.LoadFromStream(new MemoryStream(assembly));
            Guard.RunInitializers(Assembly);
            Manifest = (IManifest)Activator.CreateInstance(Assembly.GetType("ParlorManifest", throwOnError: true)!)!;
            _rules = Manifest.Game?.Rules;
            Room = new HostRoom(Manifest.Codecs);
            if (Manifest.Game?.FrameRules is { } frameRules) Frames = new HostedFrameRules(this, frameRules);
        }
        catch
        {
            Dispose();
            throw;
        }
    }

    public Assembly Assembly { get; }

    public IManifest Manifest { get; }

    public UntypedRules Rules => _rules ?? throw new InvalidOperationException("the assembly has no game");

    public HostRoom Room { get; }

    /// <summary>Null unless the game has frame sync. It then takes the place of <see cref="Rules"/>.</summary>
    public HostedFrameRules? Frames { get; }

    /// <summary>The server lists the handlers before it runs any, so only one thread gets to make this.</summary>
    public HostedHandlers Handlers => _handlers ??= new HostedHandlers(Assembly, Manifest);

    public void Run(Operation operation, NativeCall call)
    {
        Reader arguments = call.Arguments;
        Writer result = call.Result;
        switch (operation)
        {
            case >= Operation.Outline and <= Operation.Think when Frames != null: Frames.Run(operation, call); break;
            case Operation.Outline: WriteOutline(result); break;
            case Operation.CompleteOptions: Rules.CompleteOptions(arguments, result); break;
            case Operation.VetControl: Rules.VetControl(arguments, result); break;
            case Operation.CreateCharacter: Rules.CreateCharacter(arguments, result); break;
            case Operation.Seats:
                SeatRange seats = Rules.Seats(arguments);
                result.List(2).Integer(seats.Min).Integer(seats.Max);
                break;
            case Operation.BlankView: Rules.BlankView(result); break;
            case Operation.Start: ReturnMatch(call, new HostedMatch(this, Rules.Setup(arguments, Room))); break;
            case Operation.Restore: ReturnMatch(call, new HostedMatch(this, ReadState(arguments))); break;
            case Operation.Upgrade: WriteState(result, Upgraded(arguments)); break;
            case Operation.Think:
                Rules.Think(turn: new HostBotTurn(arguments.ReadInt(), arguments.ReadInt()), view: arguments, output: result);
                break;
            case >= Operation.ListHandlers and <= Operation.Handle: Handlers.Run(operation, call); break;
            case >= Operation.TestOutline and <= Operation.Worth:
                _test ??= new HostedTest(this);
                _test.Run(operation, call);
                break;
            default: throw new ArgumentOutOfRangeException(nameof(operation));
        }
    }

    /// <summary>A saved state is a byte string, since it may hold what MessagePack in Parlor may not.</summary>
    public void WriteState(Writer writer, object state)
    {
        Writer saved = NativeCall.NewWriter();
        Rules.Save(state, saved);
        writer.Binary(saved.Bytes.AsSpan(0, saved.Length).ToArray());
    }

    public object ReadState(Reader reader) => Rules.Restore(SavedIn(reader));

    public static void ReturnMatch(NativeCall call, ITarget match)
    {
        Guard.End(); // If this threw later, the handle would never be released.
        EntryPoint.ReturnHandle(call, match);
    }

    public void Dispose()
    {
        _context.Unload();
        GC.Collect(GC.MaxGeneration, GCCollectionMode.Forced, blocking: false);
    }

    private static Reader SavedIn(Reader reader)
    {
        byte[] saved = reader.ReadBytes();
        return new Reader().Open(saved, 0, saved.Length);
    }

    /// <summary>A field that is gone may only have been renamed, so the author has to agree to losing it.</summary>
    private object Upgraded(Reader reader)
    {
        Reader saved = SavedIn(reader);
        object state = Rules.Restore(saved);
        if (saved.DroppedField != null && !Rules.Traits.HasFlag(Traits.OverridesUpgrade))
        {
            throw new InvalidOperationException($"its state has the field {saved.DroppedField}, and this version " +
                "does not. To move it and lose that field, override Upgrade.");
        }
        Rules.Upgrade(state);
        return state;
    }

    private void WriteOutline(Writer writer)
    {
        if (_rules == null) return;
        GameSettings settings = _rules.Settings;
        settings.Validate();
        GameTypes types = _rules.Types;
        var outline = new Value
        {
            { "settings", settings },
            { "has_turns", settings.HasTurns },
            { "has_bot", _rules.Traits.HasFlag(Traits.OverridesBot) },
            { "has_on_clock", _rules.Traits.HasFlag(Traits.OverridesOnClock) },
            { "has_upgrade", _rules.Traits.HasFlag(Traits.OverridesUpgrade) },
            { "has_one_view", _rules.Traits.HasFlag(Traits.HasOneView) },
            { "options", Describe(types.Options) },
            { "view", Describe(types.View) },
            { "command", Describe(typeof(Command)) },
            { "event", Describe(typeof(RoomEvent)) },
            { "control", Describe(types.Control) },
            { "entity", Describe(types.Entity) },
            { "character", Describe(types.Character) },
            { "creation", Describe(types.Creation) },
        };
        Codecs.Any.Write(writer, outline);
    }

    private string? Describe(Type? type) => type == null ? null : Manifest.Describe(type);
}
