using Parlor.Rules;
using Parlor.Server;

public sealed class HighCardTest : GameTest<HighCard.Options, HighCard.State, HighCard.View>
{
    public override Command Propose(HighCard.View view, int seat, RoomRandom random)
    {
        bool isHonest = view.Hand.Count > 0 && random.Below(4) > 0;
        return new HighCard.Play { Card = isHonest ? random.Pick(view.Hand) : random.Between(1, HighCard.DeckSize) };
    }

    public override void Reshuffle(HighCard.State state, int? seat, RoomRandom random)
    {
        for (int holder = 0; holder < state.Hands.Count; holder++)
        {
            if (holder == seat) continue;
            state.Hands[holder] = state.Hands[holder].ConvertAll(_ => random.Between(1, HighCard.DeckSize));
        }
    }
}
