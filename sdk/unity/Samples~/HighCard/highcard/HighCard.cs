using System.Collections.Generic;
using System.Linq;
using Parlor;
using Parlor.Rules;

// One player leads a card and the other answers. The higher card wins the trick, and the most tricks win the match.
public sealed partial class HighCard : TurnRules<HighCard.Options, HighCard.State, HighCard.View>
{
    public const int DeckSize = 20;

    public sealed class Options
    {
        [Between(1, DeckSize / 2)] public int Cards = 5;
    }

    public sealed class State
    {
        public List<List<int>> Hands = new();
        public int? Led;
        public int? Turn;
        public int[] Won = new int[2];
    }

    public sealed class View
    {
        public List<int> Hand = new();
        public int? Led;
        public int? Turn;
        public int[] Won = new int[2];
    }

    public sealed class Play : Command
    {
        [Between(1, DeckSize)] public int Card;
    }

    public sealed class Trick : RoomEvent
    {
        public int Led;
        public int Answer;
        public int Winner;
    }

    public override bool Secrets => true;

    public override int TurnMs => 20000;

    public override bool BotsCover => true;

    public override State Setup(Options options, IRoom room)
    {
        List<int> deck = Enumerable.Range(1, DeckSize).ToList();
        room.Random.Shuffle(deck);
        var state = new State { Turn = room.FirstSeat };
        for (int seat = 0; seat < 2; seat++)
        {
            List<int> hand = deck.GetRange(seat * options.Cards, options.Cards);
            hand.StableSort();
            state.Hands.Add(hand);
        }
        return state;
    }

    public override View ViewFor(State state, int? seat, ISeating seating) => new View
    {
        Hand = seat == null ? new List<int>() : state.Hands[seat.Value],
        Led = state.Led,
        Turn = state.Turn,
        Won = state.Won,
    };

    public override Refusal? Check(State state, int seat, Command command, ISeating seating)
    {
        int card = ((Play)command).Card;
        if (seat != state.Turn) return new Refusal("not_your_turn", "wait for the other player");
        if (!state.Hands[seat].Contains(card)) return new Refusal("not_held", "you do not have that card");
        return null;
    }

    public override void Apply(State state, int seat, Command command, IRoom room)
    {
        int card = ((Play)command).Card;
        state.Hands[seat].Remove(card);
        if (state.Led is not int led)
        {
            state.Led = card;
            state.Turn = 1 - seat;
            return;
        }

        int winner = card > led ? seat : 1 - seat;
        room.Emit(new Trick { Led = led, Answer = card, Winner = winner });
        state.Won[winner]++;
        state.Led = null;
        state.Turn = winner;
        if (state.Hands[seat].Count > 0) return;

        state.Turn = null;
        var result = new MatchResult { Reason = "tricks", Scores = { state.Won[0], state.Won[1] } };
        if (state.Won[0] != state.Won[1]) result.Winners.Add(state.Won[0] > state.Won[1] ? 0 : 1);
        room.Finish(result);
    }

    public override bool Awaits(State state, int seat, ISeating seating) => seat == state.Turn;

    public override void OnClock(State state, int seat, IRoom room) =>
        Apply(state, seat, new Play { Card = state.Hands[seat][0] }, room);

    public override Command Bot(View view, IBotTurn turn)
    {
        foreach (int card in view.Hand)
        {
            if (view.Led != null && card > view.Led) return new Play { Card = card };
        }
        return new Play { Card = view.Hand[0] };
    }
}
