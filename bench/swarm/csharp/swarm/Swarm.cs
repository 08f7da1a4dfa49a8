using System.Collections.Generic;
using Parlor;
using Parlor.Rules;

// Eight players watch 200 units, all of which move on every tick. It is written as an author would, with no tricks.
public sealed partial class Swarm : TickRules<Swarm.Options, Swarm.State, Swarm.View, Swarm.Control>
{
    private const int Side = 10_000;
    private const int TopSpeed = 20;

    public sealed class Options
    {
        [Between(8, 5000)] public int Units = 200;
        [Between(1, 8)] public int Players = 8;
    }

    public sealed class Unit
    {
        public int X, Y, Hp, Dx, Dy;
    }

    public sealed class ShownUnit
    {
        public int X, Y, Hp;
    }

    public sealed class State
    {
        public List<Unit> Units = new List<Unit>();
    }

    public sealed class View
    {
        public List<ShownUnit> Units = new List<ShownUnit>();
    }

    public struct Control
    {
        [Between(-TopSpeed, TopSpeed)] public int X;
        [Between(-TopSpeed, TopSpeed)] public int Y;
    }

    public override SeatRange Seats(Options options) => options.Players;

    public override State Setup(Options options, IRoom room)
    {
        var state = new State();
        int UpTo(int most) => room.Random.Between(1, most);
        for (int count = 0; count < options.Units; count++)
        {
            state.Units.Add(
                new Unit { X = UpTo(Side - 1), Y = UpTo(Side - 1), Hp = 100, Dx = UpTo(TopSpeed), Dy = UpTo(TopSpeed) });
        }
        return state;
    }

    public override void Steer(State state, int seat, Control control, IRoom room)
    {
        state.Units[seat].Dx = control.X;
        state.Units[seat].Dy = control.Y;
    }

    public override void Tick(State state, IRoom room)
    {
        foreach (Unit unit in state.Units)
        {
            unit.X = (unit.X + unit.Dx + Side) % Side;
            unit.Y = (unit.Y + unit.Dy + Side) % Side;
        }
    }

    public override View ViewFor(State state, int? seat, ISeating seating)
    {
        var view = new View();
        foreach (Unit unit in state.Units) view.Units.Add(new ShownUnit { X = unit.X, Y = unit.Y, Hp = unit.Hp });
        return view;
    }
}
