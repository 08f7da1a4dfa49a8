using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    internal sealed class HighCardTests : ExampleFixture
    {
        public void ARoomKeepsItsVersionThroughAReloadAndACrashAndANewRoomTakesTheNewOne()
        {
            Server server = ServeExample("highcard");
            Client[] old = StartTable(server);
            PlayTrick(old, Math.Max);

            Reload(server, "HighCard.cs", "card > led ?", "card < led ?");
            Client[] fresh = StartTable(server);
            PlayTrick(old, Math.Max);
            PlayTrick(fresh, Math.Min);

            string[] views = Polled.Select(client => client.Room.View().ToString()).ToArray();
            CrashAndResume(server);
            Sequence(Polled.Select(client => client.Room.View().ToString()), views);
            while (ViewOf(old[0]).Hand.Count > 0) PlayTrick(old, Math.Max);
            while (ViewOf(fresh[0]).Hand.Count > 0) PlayTrick(fresh, Math.Min);

            Until(() => Polled.All(client => client.Room.Phase == Phase.Over));
            foreach (Client client in Polled)
            {
                Expect(ViewOf(client).Won[client.Room.Result.Winners.Single()] >= 3, "the winner to have most tricks");
            }
        }

        public void HandsAreHiddenAndBadPlaysAreRefused()
        {
            Server server = ServeExample("highcard");
            Client[] table = StartTable(server);
            Client watcher = Guest(server.Connect, "Wu");
            Await(watcher.Rooms.Watch(table[0].Room.Id));
            Equal(ViewOf(watcher).Hand.Count, 0);
            Equal(table.SelectMany(player => ViewOf(player).Hand).Distinct().Count(), 10);

            int turn = ViewOf(watcher).Turn.Value;
            var othersCard = new HighCard.Play { Card = ViewOf(table[1 - turn]).Hand[0] };
            Equal(RefusalOf(table[1 - turn].Act(othersCard)), "not_your_turn");
            Equal(RefusalOf(table[turn].Act(othersCard)), "not_held");
            Equal(RefusalOf(table[turn].Act(new HighCard.Play { Card = 21 })), "bad_argument");
        }

        public void TheClockPlaysForWhoeverWaitsAgainstABot()
        {
            Client ada = Guest(ServeExample("highcard").Connect);
            Await(ada.Rooms.Create(HighCard.Game, HighCard.Encode(new HighCard.Options { Cards = 3 }), turnMs: 100));
            Await(ada.Rooms.AddBot());
            Await(ada.Rooms.Ready());
            Until(() => ada.Room.Phase == Phase.Over);
            Equal(ViewOf(ada).Won.Sum(), 3);
        }

        private static HighCard.View ViewOf(Client client) => client.Room.View(HighCard.Game);

        private Client[] StartTable(Server server)
        {
            Client[] table = { Guest(server.Connect), Guest(server.Connect, "Lin") };
            StartMatch(HighCard.Game, table);
            return table;
        }

        private void PlayTrick(Client[] table, Func<int, int, int> winningCard)
        {
            int leader = ViewOf(table[0]).Turn.Value;
            int[] cards = table.Select(player => ViewOf(player).Hand[0]).ToArray();
            var tricks = new List<HighCard.Trick>();
            using (table[0].On(HighCard.Events.Trick, tricks.Add))
            {
                Await(table[leader].Act(new HighCard.Play { Card = cards[leader] }));
                Await(table[1 - leader].Act(new HighCard.Play { Card = cards[1 - leader] }));
                Until(() => tricks.Count > 0 && table.All(player => ViewOf(player).Led == null));
            }
            Equal(cards[tricks.Single().Winner], winningCard(cards[0], cards[1]));
        }
    }
}
