using System;
using Parlor.Rules;

namespace Parlor.Host;

/// <summary>The operations on an assembly whose game has frame sync.</summary>
internal sealed class HostedFrameRules(LoadedGame game, UntypedFrameRules rules)
{
    public UntypedFrameRules Rules => rules;

    public void Run(Operation operation, NativeCall call)
    {
        Reader arguments = call.Arguments;
        Writer result = call.Result;
        switch (operation)
        {
            case Operation.Outline: WriteOutline(result); break;
            case Operation.CompleteOptions: rules.CompleteOptions(arguments, result); break;
            case Operation.Seats: result.List(2).Integer(0).Integer(rules.Seats(arguments)); break;
            case Operation.BlankView: break; // The room makes the view.
            case Operation.Start: LoadedGame.ReturnMatch(call, new HostedFrameMatch(game, Start(call))); break;
            case Operation.Restore: LoadedGame.ReturnMatch(call, new HostedFrameMatch(game, Restore(arguments))); break;
            default: throw new ArgumentOutOfRangeException(nameof(operation));
        }
    }

    public FrameSimulation Restore(Reader saved)
    {
        FrameSimulation simulation = NewSimulation();
        simulation.Restore(saved.ReadBytesInPlace());
        return simulation;
    }

    private FrameSimulation Start(NativeCall call)
    {
        FrameSimulation simulation = NewSimulation();
        simulation.Start(call.Ask(Request.FrameSeed).ReadLong(), game.Room.Seats, rules.Settings.Teams, call.Arguments);
        return simulation;
    }

    // With one budget for a whole frame, a costly input could make another player's fail.
    private FrameSimulation NewSimulation() => new(rules, NativeCall.MaxValueBytes) { BeforeCall = Guard.Renew };

    private void WriteOutline(Writer writer)
    {
        FrameSettings frames = rules.Settings;
        int seats = rules.Seats(new Writer().Null().ToReader());
        var settings = new GameSettings { FrameSync = true, Seats = seats, Teams = frames.Teams };
        settings.Validate();
        frames.Validate();
        var outline = new Value
        {
            { "settings", settings },
            { "frame_settings", frames },
            { "options", game.Manifest.Describe(rules.OptionsType) },
            { "control", game.Manifest.Describe(rules.InputType) },
        };
        Codecs.Any.Write(writer, outline);
    }
}

/// <summary>A match of which the server is the judge.</summary>
internal sealed class HostedFrameMatch(LoadedGame game, FrameSimulation simulation) : ITarget
{
    public void Run(Operation operation, NativeCall call)
    {
        switch (operation)
        {
            case Operation.RunFrame:
                simulation.StepOrThrow(call.Arguments);
                if (simulation.FinishedAt == simulation.Frame) game.Room.Finish(simulation.Result);
                break;
            case Operation.ApplyingSeat: Codecs.OptionalInt.Write(call.Result, simulation.ApplyingSeat); break;
            case Operation.Save:
                ArraySegment<byte> saved = simulation.Save();
                int at = call.Result.ReserveBinary(saved.Count);
                saved.CopyTo(call.Result.Bytes, at);
                break;
            default: throw new ArgumentOutOfRangeException(nameof(operation));
        }
    }
}
