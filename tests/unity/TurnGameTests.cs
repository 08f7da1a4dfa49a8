using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Threading;
using Parlor.Games;

namespace Parlor.Tests
{
    internal sealed class TurnGameTests : Fixture
    {
        public void ATurnClockStandsStillFromAPauseUntilTheNextTimeOrTheNextRoom()
        {
            var server = new ScriptedServer();
            Client client = Connect(() => server, server.Options);
            Func<double, double?> leftAfter = ms =>
            {
                Frame();
                server.Now += ms;
                return client.TimeLeftMs(0);
            };
            server.Say(
                ScriptedServer.Welcome,
                "[2, 0, 'time', 5000]",
                "[2, 0, 'paused', 5000]",
                "[2, 0, 'view', {room: 'one', turn_ms: 30000, clocks: [30000]}]");
            Equal(leftAfter(8000), 25000);
            server.Say("[2, 0, 'time', 5000]");
            Equal(leftAfter(1000), 24000);

            server.Say(
                "[2, 0, 'paused', 6000]",
                "[2, 0, 'left', {room: 'one', reason: 'left'}]",
                "[2, 0, 'view', {room: 'two', turn_ms: 30000, clocks: [30000]}]");
            Expect(leftAfter(0) > leftAfter(1000));
        }

        public void GomokuIsPlayedThroughDropsAndACrashUnderAnyCulture()
        {
            foreach (string culture in new[] { "de-DE", "tr-TR", "zh-CN" })
            {
                Thread.CurrentThread.CurrentCulture = new CultureInfo(culture);
                PlayGomoku();
                Equal(Value.List(-1234.5, "İı", long.MinValue).ToString(), "[-1234.5,\"İı\",-9223372036854775808]");
            }
        }

        public void DoudizhuIsPlayedThroughDropsAndACrash()
        {
            Server server = Serve("room.cover_after_ms=600000");
            var network = new FaultyNetwork(server);
            Client[] players = { Guest(server.Connect), Guest(server.Connect, "Lin"), Guest(network.Connect, "Kim") };
            List<GameEvent> events = Heard(players[2].Events);
            StartMatch(Doudizhu.Game, players);
            Doudizhu.View[] views = players.Select(player => player.Room.View(Doudizhu.Game)).ToArray();
            Expect(views.All(view => view.Hand.Count == 17));
            var query = new Doudizhu.MovesQuery { Hand = "344", Last = "33" };
            Sequence(Await(Doudizhu.AskMoves(players[0], query)).Moves, "pass", "44");

            Await(players[0].Act(new Doudizhu.Bid { Points = 3 }));
            for (int turn = 0; views[0].Hand.Count > 0; turn++)
            {
                Call<Value> move = players[turn % 3].Act(
                    turn % 3 == 0 ? new Doudizhu.Play { Cards = { views[0].Hand[0] } } : (Record)new Doudizhu.Pass());
                if (turn % 15 == 2) network.Cut(after: turn);
                if (turn == 21) Restart(server);
                Await(move);
            }
            Until(() => players.All(player => player.Room.Phase == Phase.Over));
            Sequence(players[2].Room.Result.Winners, 0);
            Equal(views[2].Spring, Doudizhu.Spring.Spring);
            Equal(events.Single().Name, "shuffled");
            foreach (Client player in players) ExpectCopyOfServersView(player);
        }

        private void PlayGomoku()
        {
            Server server = Serve();
            var network = new FaultyNetwork(server);
            Client[] players = { Guest(network.Connect), Guest(server.Connect, "Lin") };
            StartMatch(Gomoku.Game, players);
            Client watcher = Guest(server.Connect, "Kim");
            Await(watcher.Rooms.Watch(players[0].Room.Id));
            Gomoku.View view = players[0].Room.View(Gomoku.Game);
            for (int move = 0; move < 9; move++)
            {
                Call<Value> place = players[move % 2].Act(new Gomoku.Place { X = move / 2, Y = move % 2 });
                if (move == 2) network.Cut();
                if (move == 4) Restart(server);
                Await(place);
                if (move % 2 == 0) Equal(view.Moves.Count, move + 1);
                if (move == 0) Equal(RefusalOf(players[1].Act(new Gomoku.Place())), "occupied");
            }
            Equal(view.Winner, Gomoku.Winner.Black);
            foreach (Client member in players.Append(watcher)) ExpectCopyOfServersView(member);
        }

        private static void Restart(Server server)
        {
            server.Crash();
            server.Start();
        }

        private void ExpectCopyOfServersView(Client client)
        {
            Value whole = Await(client.Call("room.view"));
            Equal(client.Room.View().ToString(), whole["view"].ToString());
            Equal(((Value)client.Room)["result"].ToString(), whole["result"].ToString());
        }
    }
}
