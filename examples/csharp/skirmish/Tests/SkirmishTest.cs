using System.Linq;
using Parlor.Rules;
using Parlor.Server;

public sealed class SkirmishTest : FrameTest<Skirmish.Options, Skirmish.State, Skirmish.Order>
{
    public override Skirmish.Options Options => new() { Seconds = 15 };

    // Random goals would seldom lead to a fight, so these are near the other camp.
    public override Skirmish.Order Propose(Skirmish.State state, int seat, RoomRandom random) => new()
    {
        Units = Enumerable.Range(random.Below(Skirmish.ArmySize - 50), 50).ToList(),
        Goal = Skirmish.Field.Camp(1 - seat) + new FixedVec2(random.Between(-9, 9), random.Between(-9, 9)),
        Attack = random.Below(4) > 0,
    };
}
