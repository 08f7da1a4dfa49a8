using System.IO;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>scripts/test-unity generates these calls from Lua routes. OddCalls comes from C++ handlers.</summary>
    internal sealed class GeneratedCallsTests : Fixture
    {
        public void TheManualsRouteIsCalledWithItsTypes()
        {
            Client client = GuestOf("examples/daily");
            Equal(Await(client.Daily().Claim()).Coins, 100);
            Equal(RefusalOf(client.Daily().Claim()), "already_claimed");
        }

        public void AModuleWithAGamesNameHasItsOwnTypes()
        {
            Client client = GuestOf("tests/fixtures/routes");
            Await(client.Rooms.Create(Cards.Game));
            CardsCalls.DealResult dealt = Await(client.Cards().Deal(CardsCalls.Suit.Hearts));
            Sequence(dealt.Hand.Select(card => $"{card.Suit} {card.Rank}"), "Hearts 2", "Hearts 3");
            Expect(dealt.Dealer == 0 && dealt.Note == null);
            Equal(Await(client.Cards().Deal(CardsCalls.Suit.Clubs, after: dealt.Hand, count: 1)).Hand.Count, 3);
            Equal(RefusalOf(client.Cards().Deal(CardsCalls.Suit.Clubs, count: 6)), "bad_argument");
            Equal(RefusalOf(client.Cards().Cheat("rank")), "route_error");
            Equal(Await(client.Cards().Cheated())["cheated"].AsBool(), false);
        }

        public void NamesThatAreTakenGetAnotherSpelling()
        {
            Client client = GuestOf("tests/fixtures/routes");
            Equal(Await(client.Poll_().ToString_(@class: "a", args_: false)).Value, "a false");
            Equal(Await(client.Poll_().Close()).ToString(), "{}");
        }

        public void AModuleKeepsItsCallsBesideABuiltInOneOfTheSameName()
        {
            Client client = GuestOf("tests/fixtures/routes");
            Equal(Await(client.Wallet().Get(purse: "left")).Gems, 7);
            Equal(RefusalOf(client.Wallet.Ledger()), "unknown_route");
        }

        public void ATypeThatHoldsItselfIsWrittenAndRead()
        {
            var tree = new OddCalls.Tree { Label = "root", Children = { new OddCalls.Tree { Label = "leaf" } } };
            Equal(OddCalls.Wire.Tree.FromValue(tree).Children.Single().Label, "leaf");
        }

        private Client GuestOf(string games) =>
            Guest(Own(new Server($"--any-ports --games \"{Path.GetFullPath(games)}\"")).Connect);
    }
}
