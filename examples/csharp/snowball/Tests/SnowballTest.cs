using Parlor.Rules;
using Parlor.Server;

public sealed class SnowballTest : TickTest<Snowball.Options, Snowball.State, Snowball.View, Snowball.Control>
{
    public override Snowball.Options Options => new() { Goal = 2, Seconds = 10 };

    // Random throws would seldom hit, so these go at a player.
    public override Snowball.Control Steer(Snowball.View view, int seat, RoomRandom random)
    {
        FixedVec2 me = view.Players.Find(player => player.Seat == seat)?.At ?? FixedVec2.Zero;
        FixedVec2 aim = random.Pick(view.Players).At - me;
        var stray = new FixedVec2(random.Between(-9, 9), random.Between(-9, 9));
        return new Snowball.Control { Move = aim + stray, Aim = aim, Throw = random.Below(2) == 0 };
    }
}
