using System.Collections.Generic;
using Parlor;
using Parlor.Rules;

/// <summary>Two walkers on a line.</summary>
public sealed partial class Meadow
    : WorldRules<Meadow.State, Meadow.View, Meadow.Control, Meadow.Walker, Meadow.Walker, Meadow.Walker>
{
    public sealed class State
    {
        public Walker?[] Walkers = new Walker?[2];
        public List<string> Log = new();
    }

    public sealed class View
    {
        public List<string> Log = new();
    }

    public sealed class Walker
    {
        [Between(0, 1000)] public int Place;
    }

    public struct Control
    {
        public int Move;
    }

    public override int Sight => 80;

    public override SeatRange Seats(None options) => 2;

    public override Walker Create(Walker creation) =>
        creation.Place > 0 ? creation : throw new RefusedException("nowhere", "choose a place");

    public override State Setup(None options, IRoom room) => new();

    public override View ViewFor(State state, int? seat, ISeating seating) => new() { Log = state.Log };

    public override void Enter(State state, int seat, string name, Walker character, IRoom room)
    {
        state.Walkers[seat] = character;
        state.Log.Add($"{room.Player(seat)!.Name} enters {seat} as {name}");
    }

    public override void OnSeat(State state, int seat, SeatChange change, IRoom room)
    {
        state.Walkers[seat] = null;
        state.Log.Add($"{room.Player(seat)!.Name} {change}");
    }

    public override void OnResume(State state, IRoom room) => state.Log.Add("resume");

    public override Walker CharacterOf(State state, int seat) => state.Walkers[seat]!;

    public override void Steer(State state, int seat, Control control, IRoom room) =>
        state.Walkers[seat]!.Place += control.Move;

    public override void Tick(State state, IRoom room)
    {
    }

    public override void Show(State state, IScene<Walker> scene)
    {
        for (int seat = 0; seat < state.Walkers.Length; seat++)
        {
            if (state.Walkers[seat] is not { } walker) continue;
            scene.Show(seat, new Vec(walker.Place, 0), walker);
            scene.Look(seat, new Vec(walker.Place, 0));
        }
    }
}
