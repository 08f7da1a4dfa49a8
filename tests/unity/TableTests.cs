using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Parlor.Tests
{
    internal sealed class TableTests : Fixture
    {
        private const string Claims = "claims";
        private const string Password = "sesame";

        private static readonly Value Stake = new Value { { "stake", 30 } };

        private readonly Server _server;
        private readonly Client _ada;

        public TableTests()
        {
            _server = Own(new Server($"--any-ports --games \"{Path.GetFullPath("tests/fixtures/claims")}\""));
            _ada = Guest(_server.Connect);
        }

        public void ALockedTableIsFoundByItsPropertiesAndItsOwnerStartsIt()
        {
            Client lin = Guest(_server.Connect, "Lin"), kai = Guest(_server.Connect, "Kai");
            var high = new Value { { "level", "high" } };
            string room = Await(
                _ada.Rooms.Create(Claims, password: Password, seat: 3, args: Stake, properties: high)).Room;
            RoomSummary found = Await(lin.Rooms.List(properties: high)).Rooms.Single();
            Equal($"{found.Room} {found.Free} {found.Locked} {found.Properties}", $"{room} 3 True {high}");
            Equal(Await(lin.Rooms.List(options: new Value { { "fast", true } })).Rooms.Count, 0);

            Func<string, Call<Entry>> joinWithoutPassword = lin.Rooms.Join;
            Equal(RefusalOf(lin.Rooms.Join(room, args: Stake)), "wrong_password");
            Equal(RefusalOf(joinWithoutPassword("nowhere")), "no_such_room");
            Equal(RefusalOf(lin.Rooms.Join(room, Password, 3, Stake)), "seat_taken");
            Await(lin.Rooms.Join(room, Password, 1, Stake));
            Await(_ada.Rooms.Ready());
            Equal(RefusalOf(_ada.Rooms.Start()), "not_enough_players");
            Await(_ada.Rooms.AddBot(seat: 0, args: Stake));
            Await(_ada.Rooms.Start());

            Await(kai.Rooms.Watch(room, Password));
            Room seen = kai.Room;
            Expect(seen.Locked && seen.LateJoin && seen.MinSeats == 2 && seen.Teams == 2);
            Sequence(seen.SittingOut, 1);
            Sequence(new[] { 0, _ada.Room.Seat, seen.Seat }.Select(seen.TeamOf), 0, 1, null);
            Equal(new Room().TeamOf(1), null);
        }

        public void AResultHasRanksOnlyIfTheGameGaveThem()
        {
            var network = new FaultyNetwork(_server);
            Client lin = Guest(_server.Connect, "Lin"), kai = Guest(_server.Connect, "Kai");
            Client watcher = Guest(network.Connect, "Max");
            string room = Await(_ada.Rooms.Create(Claims, args: Stake)).Room;
            Await(watcher.Rooms.Watch(room));
            Await(lin.Rooms.Join(room, seat: 3, args: Stake));
            StartWith(lin);
            Await(lin.Rooms.Leave());
            Await(kai.Rooms.Join(room, seat: 3, args: Stake));
            Await(kai.Act(Claim(ranked: true)));
            Until(() => watcher.Room.Result != null);
            Sequence(watcher.Room.Result.Ranks, 2, 0, 0, 1);

            MatchSummary summary = Await(kai.Records.History()).Matches.Single();
            Sequence(summary.Players.Select(player => player.Name), "Ada", "", "", "Kai");
            Sequence(summary.Replaced.Select(player => $"{player.Name} {player.Seat}"), "Lin 3");
            Sequence(summary.Result.Ranks, 2, 0, 0, 1);

            // The watcher sees one result replace the other, with no running match between them.
            network.IsDown = true;
            Until(() => watcher.Status.State == LinkState.Reconnecting);
            StartWith(kai);
            Await(_ada.Act(Claim(ranked: false)));
            network.IsDown = false;
            Until(() => watcher.Room.MatchId == _ada.Room.MatchId);
            Sequence(watcher.Room.Result.Winners, 0);
            Equal(watcher.Room.Result.Ranks, null);
        }

        public void EachChangeOfAWalletIsPublishedAndIsInTheLedger()
        {
            List<LedgerEntry> changes = Heard(_ada.WalletChanged);
            Equal(Await(_ada.Wallet.Get()).Balances.Count, 0);
            Await(_ada.Rooms.JoinOrCreate(Claims, args: Stake, properties: new Value { { "level", 2 } }));
            Equal(Await(_ada.Rooms.List()).Rooms.Single().Properties["level"].AsInt(), 2);
            Equal(Await(_ada.Wallet.Get()).Balances["coins"], 70);
            Await(_ada.Rooms.Leave());
            Until(() => changes.Count == 3);

            string[] expected = { "coins 30 100 left", "coins -30 70 stake", "coins 100 100 gift" };
            Sequence(changes.OrderByDescending(change => change.Entry).Select(Describe), expected);
            Ledger first = Await(_ada.Wallet.Ledger(limit: 2));
            Ledger rest = Await(_ada.Wallet.Ledger(after: first.Next));
            Sequence(first.Entries.Concat(rest.Entries).Select(Describe), expected);
            Equal(rest.Next, null);
        }

        public void APlayerWhomOnEnterRefusesLeavesTheQueueWithItsMessage()
        {
            List<Departure> ends = Heard(_ada.Unqueued);
            Await(_ada.Queue.Join(Claims, args: new Value { { "stake", 101 } }));
            foreach (string name in new[] { "Lin", "Kai", "Max" })
            {
                Await(Guest(_server.Connect, name).Queue.Join(Claims, args: Stake));
            }
            Until(() => ends.Count > 0);
            Equal($"{ends[0].Reason}: {ends[0].Message}", "too_poor: that stake is too high");
        }

        private static Value Claim(bool ranked) => new Value { { "do", "claim" }, { "ranked", ranked } };

        private static string Describe(LedgerEntry change) =>
            $"{change.Currency} {change.Amount} {change.Balance} {change.Reason}";

        private void StartWith(Client other)
        {
            Await(other.Rooms.Ready());
            Await(_ada.Rooms.Ready());
            Await(_ada.Rooms.Start());
        }
    }
}
