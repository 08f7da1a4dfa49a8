using System.Collections.Generic;
using Parlor;
using Parlor.Rules;

/// <summary>Its view depends on the controls, and not on the ticks at which they come.</summary>
public sealed partial class Race : TickRules<None, Race.State, Race.State, Race.Control>
{
    public sealed class State
    {
        public int[] Places = new int[2];
        public List<string> Log = new();
    }

    public struct Control
    {
        [Between(-1, 9)] public int Move;
    }

    public override int TickRate => 60;

    public override State Setup(None options, IRoom room)
    {
        room.SetTimer(0, 50);
        return new State();
    }

    public override State ViewFor(State state, int? seat, ISeating seating) => state;

    public override void Steer(State state, int seat, Control control, IRoom room)
    {
        state.Places[seat] += control.Move;
        if (control.Move < 0) room.Lag(control.Move);
    }

    public override void Tick(State state, IRoom room)
    {
        if (room.Tick == 1) state.Log.Add("first tick");
        if (state.Places[0] >= 10) room.Finish(new MatchResult { Winners = { 0 }, Reason = "goal" });
    }

    public override void OnTimer(State state, int timer, IRoom room) => state.Log.Add($"timer after tick {room.Tick}");

    public override Control Bot(State view, IBotTurn turn) => default;
}
