using System.Collections.Generic;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    internal sealed class ResultTests : Fixture
    {
        public void APlayerWhoWasOfflineIsToldOnceHowTheMatchEnded()
        {
            Server server = Serve();
            var network = new FaultyNetwork(server);
            Client ada = Guest(network.Connect), lin = Guest(server.Connect, "Lin"), kim = Guest(server.Connect, "Kim");
            StartMatch(Gomoku.Game, ada, lin);
            Await(ada.Act(new Gomoku.Place { X = 7, Y = 7 }));
            string match = ada.Room.MatchId;
            List<EndedMatch> results = Heard(ada.Results);
            network.IsDown = true;
            Until(() => !lin.Room.Seats[0].Online);
            Await(lin.Rooms.Leave());
            Await(kim.Rooms.Join(ada.Room.Id));

            network.IsDown = false;
            Until(() => results.Count > 0 && ada.Room.Phase == Phase.Waiting);
            server.Crash();
            server.Start();
            Await(ada.Call("room.view"));
            EndedMatch ended = results.Single();
            Equal($"{ended.Room} {ended.Game} {ended.MatchId} {ended.Seat}", $"{ada.Room.Id} gomoku {match} 0");
            Sequence(ended.Result.Winners, 0);
        }

        public void AGuestWhoseSeatExpiredLearnsTheResultInTheNextRun()
        {
            Server server = Serve("room.seat_hold_ms=1");
            Client ada = Guest(server.Connect), lin = Guest(server.Connect, "Lin");
            StartMatch(Gomoku.Game, ada, lin);
            Await(ada.Act(new Gomoku.Place { X = 7, Y = 7 }));
            ada.Dispose();
            Until(() => lin.Room.Phase == Phase.Over);

            Client again = Connect(server.Connect);
            List<EndedMatch> results = Heard(again.Results);
            Await(again.Auth.Guest("Ada"));
            Until(() => results.Count == 1);
            Equal(again.Room, null);
            Sequence(results[0].Result.Winners, 1);
        }

        public void AResultThatWasPushedOrShownIsNotPublishedAgain()
        {
            var server = new ScriptedServer();
            List<EndedMatch> results = Heard(Connect(() => server, server.Options).Results);
            server.Say(
                ScriptedServer.Welcome,
                "[2, 0, 'view', {room: 'r', match_id: 'in view', result: {winners: [0]}}]",
                "[2, 0, 'patch', {match_id: ['in patch'], result: [null]}]",
                "[2, 0, 'patch', {result: [{winners: [1]}]}]",
                "[2, 0, 'patch', {match_id: ['unseen'], result: [null]}]");
            int seq = 0;
            foreach (string match in new[] { "in view", "in patch", "unseen", "unseen" })
            {
                server.Say($"[2, {++seq}, 'result', {{match_id: '{match}', result: {{winners: [], reason: 'void'}}}}]");
            }
            Frame();
            Equal(results.Single().MatchId, "unseen");
            Expect(results[0].Result.IsVoid);
        }
    }
}
