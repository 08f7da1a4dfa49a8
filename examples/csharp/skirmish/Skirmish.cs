using System.Collections.Generic;
using Parlor;
using Parlor.Rules;

// Two armies fight, and each castle replaces its fallen units. The side that destroys the other's castle wins.
// Only orders travel: every client runs these rules on them, and so does a server that has this folder.
public sealed partial class Skirmish : FrameRules<Skirmish.Options, Skirmish.State, Skirmish.Order>
{
    public const int ArmySize = 200;
    public const int UnitHealth = 12;
    public const int CastleHealth = 1500;

    private const int FramesPerRecruit = 10;

    public sealed class Options
    {
        // With one player, the computer has the other army.
        [Between(1, 2)] public int Players = 2;
        [Between(1, 3600)] public int Seconds = 600;
    }

    public sealed class Order
    {
        // These count within the sender's army, so nobody can command the other one.
        [Between(0, ArmySize - 1)] public List<int> Units = new();
        public FixedVec2 Goal;

        // Units that attack stop to fight on their way.
        public bool Attack;
    }

    public struct Unit
    {
        public FixedVec2 At;
        public FixedVec2 Goal;
        public bool Attacks;

        // It is 0 for a unit that has fallen.
        public int Health;
        public int Reload;
    }

    public sealed class State
    {
        // The first army comes first. Structs in one array are quick to save.
        public Unit[] Units = new Unit[2 * ArmySize];
        public int[] Castles = { CastleHealth, CastleHealth };
        public Grid Grid = new();
        public int FramesLeft;
    }

    public override int TickRate => 15;

    public static int SideOf(int unit) => unit / ArmySize;

    public override int Seats(Options options) => options.Players;

    public override State Setup(Options options, IFrameRoom room)
    {
        var state = new State { FramesLeft = options.Seconds * TickRate };
        for (int unit = 0; unit < state.Units.Length; unit++)
        {
            FixedVec2 at = Field.InBlock(Field.Camp(SideOf(unit)), unit % ArmySize, ArmySize);
            state.Units[unit] = new Unit { At = at, Goal = at, Attacks = true, Health = UnitHealth };
        }
        return state;
    }

    public override void Apply(State state, int seat, Order order, IFrameRoom room)
    {
        if (order.Units.Count > ArmySize) return;
        for (int place = 0; place < order.Units.Count; place++)
        {
            ref Unit unit = ref state.Units[seat * ArmySize + order.Units[place]];
            unit.Goal = Field.InBlock(order.Goal, place, order.Units.Count);
            unit.Attacks = order.Attack;
        }
    }

    public override void Tick(State state, IFrameRoom room)
    {
        if (room.Seats == 1) Computer.Command(state, side: 1, room);
        Battle.Run(state, room.Random);
        if (room.Frame % FramesPerRecruit == 0)
        {
            Recruit(state, 0, room.Random);
            Recruit(state, 1, room.Random);
        }
        state.FramesLeft--;
        bool isOver = state.Castles[0] <= 0 || state.Castles[1] <= 0 || state.FramesLeft == 0;
        if (isOver) room.Finish(ResultOf(state, room.Seats));
    }

    private static void Recruit(State state, int side, RoomRandom random)
    {
        for (int unit = side * ArmySize; unit < (side + 1) * ArmySize; unit++)
        {
            if (state.Units[unit].Health > 0) continue;
            FixedVec2 goal = Field.InBlock(Field.Camp(side), unit % ArmySize, ArmySize);
            FixedVec2 at = Field.Castle(side) + FixedVec2.Up * random.Between(-Fixed.One, Fixed.One);
            state.Units[unit] = new Unit { At = at, Goal = goal, Attacks = true, Health = UnitHealth };
            return;
        }
    }

    private static MatchResult ResultOf(State state, int seats)
    {
        if (state.Castles[0] == state.Castles[1]) return new MatchResult { Reason = "draw" };
        int winner = state.Castles[0] > state.Castles[1] ? 0 : 1;

        // The computer has no seat to name.
        if (winner >= seats) return new MatchResult { Reason = "computer" };
        return new MatchResult { Reason = "castle", Winners = { winner } };
    }
}
