using UnityEngine;

namespace Parlor.Samples
{
    /// <summary>A card table. The folder beside this file has the rules, for the server and for offline play.</summary>
    public sealed class HighCardSample : MatchSample
    {
        private const float CardWidth = 72;
        private const float CardHeight = 104;
        private const float CardPitch = CardWidth + 8;

        private static readonly Color Felt = new(0.1f, 0.35f, 0.2f);
        private static readonly Color CardBack = new(0.2f, 0.3f, 0.6f);

        protected override Game Game => HighCard.Game;

        protected override Game OfflineGame => Game;

        [RuntimeInitializeOnLoadMethod]
        private static void Offer() => Launcher.Offer<HighCardSample>("High card");

        protected override void Begin() =>
            Client.On(HighCard.Events.Trick, trick => Notice($"{trick.Led} was answered with {trick.Answer}"));

        protected override void DrawMatch(Room room, int seat)
        {
            HighCard.View view = room.View(HighCard.Game);
            bool isMyTurn = view.Turn == seat;
            Ui.Backdrop(Felt);
            Ui.Label(new Rect(20, 44, 400, 24), $"{NameOf(room, 1 - seat)}: {view.Won[1 - seat]} tricks");
            Ui.Label(new Rect(20, 470, 400, 24), $"You: {view.Won[seat]} tricks");
            if (isMyTurn) Ui.Label(new Rect(20, 250, 220, 24), $"Your turn {Client.TimeLeftMs(seat) / 1000:0}");
            if (view.Led is int led) DrawCard(Place(0, 1, 210), led);

            // The view has none of the other player's cards, but their number follows from who has led.
            int hidden = view.Hand.Count + (view.Led == null ? 0 : isMyTurn ? -1 : 1);
            for (int index = 0; index < hidden; index++) Ui.Fill(Place(index, hidden, 72), CardBack, radius: 6);

            for (int index = 0; index < view.Hand.Count; index++)
            {
                Rect area = Place(index, view.Hand.Count, 350);
                DrawCard(area, view.Hand[index]);
                if (isMyTurn && Ui.Clicked(area)) Client.Act(new HighCard.Play { Card = view.Hand[index] });
            }
        }

        private static Rect Place(int index, int count, float top) =>
            new((Ui.Width - count * CardPitch) / 2 + index * CardPitch, top, CardWidth, CardHeight);

        private static void DrawCard(Rect area, int card)
        {
            Ui.Fill(area, Color.white, radius: 6);
            Ui.Label(area, $"{card}", Color.black, TextAnchor.MiddleCenter);
        }
    }
}
