using System;
using Parlor.Rules;

namespace Parlor.Host;

/// <summary>The state of one running match.</summary>
internal sealed class HostedMatch(LoadedGame game, object state) : ITarget
{
    public void Run(Operation operation, NativeCall call)
    {
        UntypedRules rules = game.Rules;
        HostRoom room = game.Room;
        Reader arguments = call.Arguments;
        Writer result = call.Result;
        switch (operation)
        {
            case Operation.Check:
                if (rules.Check(state, arguments.ReadInt(), arguments, room) is { } refusal)
                {
                    EntryPoint.WriteRefusal(result, refusal);
                }
                break;
            case Operation.Apply: rules.Apply(state, arguments.ReadInt(), arguments, room); break;
            case Operation.OnTimer: rules.OnTimer(state, arguments.ReadInt(), room); break;
            case Operation.OnSeat: rules.OnSeat(state, arguments.ReadInt(), (SeatChange)arguments.ReadInt(), room); break;
            case Operation.View: rules.View(state, Codecs.OptionalInt.Read(arguments), room, result); break;
            case Operation.Save: game.WriteState(result, state); break;
            case Operation.Awaits: result.Bool(rules.Awaits(state, arguments.ReadInt(), room)); break;
            case Operation.OnClock: rules.OnClock(state, arguments.ReadInt(), room); break;
            case Operation.Steer: rules.Steer(state, arguments.ReadInt(), arguments, room); break;
            case Operation.Tick: rules.Tick(state, room); break;
            case Operation.OnResume: rules.OnResume(state, room); break;
            case Operation.Enter: rules.Enter(state, arguments.ReadInt(), arguments.ReadText(), arguments, room); break;
            case Operation.Character: rules.Character(state, arguments.ReadInt(), result); break;
            case Operation.Show: HostScene.Show(rules, state, call); break;
            default: throw new ArgumentOutOfRangeException(nameof(operation));
        }
    }
}
