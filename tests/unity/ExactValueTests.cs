using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    internal sealed class ExactValueTests : Fixture
    {
        private const long SteamId = 76561190000000123;

        public void ASaveThatIsReadChangedAndWrittenKeepsEveryDigit()
        {
            Client client = Guest(Serve().Connect);
            var ids = Value.List(SteamId, (ulong)SteamId, (ulong?)SteamId, long.MinValue, ulong.MaxValue);
            Await(client.Saves.Put("main", new Value { { "ids", ids } }));
            Value data = Await(client.Saves.Get("main")).Data;
            data["level"] = 2;
            Await(client.Saves.Put("main", data));

            ids = Await(client.Saves.Get("main")).Data["ids"];
            Equal(ids.ToString(), $"[{SteamId},{SteamId},{SteamId},-9223372036854775808,18446744073709551615]");
            Equal(ids[1].AsLong(), SteamId);
            Sequence(new[] { ids[0].AsULong(), ids[4].AsULong() }, (ulong)SteamId, ulong.MaxValue);
        }

        public void AViewKeepsEveryDigitThroughAPatchAndItsType()
        {
            var server = new ScriptedServer();
            Client client = Connect(() => server, server.Options);
            server.Say(
                ScriptedServer.Welcome,
                $"[2, 0, 'view', {{room: 'o', game: 'odd-game', view: {{bag: [['key', [{SteamId}]]]}}}}]");
            Frame();
            OddGame.Record_ view = client.Room.View(OddGame.Game);
            server.Say($"[2, 0, 'patch', {{view: {{extra: [{SteamId + 1}]}}}}]");
            Frame();
            Equal(view.Bag.Single().Value.Visit_.Single(), SteamId);
            Equal(client.Room.View()["extra"].AsLong(), SteamId + 1);
        }

        public void EveryIntegerTypeBecomesAnInteger()
        {
            var all = Value.List((sbyte)1, (byte)1, (short)1, (ushort)1, 1, 1U, 1L, 1UL, (int?)1, (long?)1, (ulong?)1);
            Expect(all.AsList().All(each => each.Kind == ValueKind.Integer && each.AsInt() == 1));
        }

        public void ANumberIsNeverRoundedOrCutToFitAType()
        {
            Value[] notDoubles = { SteamId, -SteamId, long.MaxValue, ulong.MaxValue, (1L << 53) + 1 };
            foreach (Value each in notDoubles) Equal(Throws<ParlorException>(() => each.AsDouble()).Code, "bad_value");
            long[] doubles = { 0, -3, 1L << 53, 1L << 60, long.MinValue };
            foreach (long each in doubles) Equal(((Value)each).AsDouble(), each);
            Throws<ParlorException>(() => ((Value)SteamId).AsInt());
            Throws<ParlorException>(() => ((Value)ulong.MaxValue).AsLong());
            Throws<ParlorException>(() => ((Value)(-1)).AsULong());
            Throws<ParlorException>(() => ((Value)1.5).AsLong());
        }

        public void WhatCannotBeSentAsItIsFailsItsCallAlone()
        {
            var network = new FaultyNetwork(Serve());
            Client client = Guest(network.Connect);
            string halfAnEmoji = "🎲".Substring(0, 1);
            Equal(RefusalOf(client.Saves.Put("main", halfAnEmoji)), "bad_argument");
            Equal(RefusalOf(client.Auth.Guest(halfAnEmoji)), "bad_argument");
            Equal(RefusalOf(client.Saves.Put("main", double.NaN)), "bad_argument");
            var unnamed = new Gomoku.Options { Rule = (Gomoku.Rule)(-1) };
            Equal(Throws<ParlorException>(() => client.Saves.Put("main", unnamed)).Code, "bad_argument");
            Equal(Await(client.Saves.Get("main")).Version, 0);
            Equal(network.Links, 1);
        }
    }
}
