using System.Collections.Generic;
using System.IO;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    internal sealed class RoutesTests : Fixture
    {
        private const string Password = "correct horse";

        public void AnAccountKeepsItsSavesAcrossLogins()
        {
            Server server = Serve();
            Client first = Guest(server.Connect);
            var data = new Value
            {
                { "level", 3 }, { "bytes", new byte[] { 0, 255 } }, { "名", Value.List(1.5, true, Value.Null) },
            };
            Await(first.Saves.Put("main", data, version: 0));
            Await(first.Auth.Register("Ada", Password));
            Expect(!first.Identity.Guest);
            string token = Await(first.Auth.Remember()).Token;

            Client second = Connect(server.Connect);
            Equal(RefusalOf(second.Auth.Login("Ada", "wrong password")), "bad_credentials");
            Equal(Await(second.Auth.LoginWithToken(token)).Id, first.Identity.Id);
            Until(() => first.Status.State == LinkState.Closed);
            Equal(TakeReported(), "replaced");
            Equal(Await(second.Saves.Get("main")).Data.ToString(), data.ToString());
            Equal(RefusalOf(second.Saves.Put("main", 1, version: 0)), "version_conflict");
            Equal(Await(second.Saves.List()).Slots.Single().Slot, "main");
            Await(second.Saves.Delete("main"));
            Expect(Await(second.Saves.Get("main")).Data.IsNull);

            Await(second.Auth.ChangePassword(Password, Password + "!"));
            Await(second.Auth.Logout());
            Equal(second.Identity, null);
            Await(second.Auth.Login("Ada", Password + "!"));
            Await(second.Auth.Delete(Password + "!"));
            Equal(second.Identity, null);
        }

        public void AnAuthorsRouteIsCalledAndItsPushIsHeard()
        {
            Server server = Own(new Server($"--any-ports --games \"{Path.GetFullPath("examples/daily")}\""));
            Client client = Guest(server.Connect);
            List<GameEvent> messages = Heard(client.Messages);
            Equal(Await(client.Call("daily.claim")).ToString(), new Value { { "coins", 100 } }.ToString());
            Equal(RefusalOf(client.Call("daily.claim")), "already_claimed");
            Equal(messages.Single().Name, "claimed");
        }

        public void RoomsAreListedWatchedAndChattedIn()
        {
            Server server = Serve();
            Client ada = Guest(server.Connect), lin = Guest(server.Connect, "林");
            var renju = new Gomoku.Options { Rule = Gomoku.Rule.Renju };
            Await(ada.Rooms.Create(Gomoku.Game, renju, room: "den", turnMs: 60000));
            RoomSummary listed = Await(lin.Rooms.List(Gomoku.Game)).Rooms.Single();
            Equal(Gomoku.Wire.Options.FromValue(listed.Options).Rule, Gomoku.Rule.Renju);
            Sequence(listed.Players, "Ada");
            Equal(Await(lin.Rooms.Watch("den")).Seat, null);

            List<ChatLine> lines = Heard(ada.Chat);
            Await(lin.Rooms.Chat("你好 <b>"));
            Until(() => lines.Count == 1);
            Equal($"{lines[0].Name}: {lines[0].Text}", "林: 你好 <b>");
            Sequence(Await(ada.Rooms.Mute(lin.Identity.Id)).Muted, lin.Identity.Id);
            Equal(Await(ada.Rooms.View()).Id, "den");

            Await(ada.Rooms.AddBot(1));
            Await(ada.Rooms.Ready());
            Equal(ada.Room.Seats[1].Bot, 1);
            Expect(ada.TimeLeftMs(0) > 0 && ada.TimeLeftMs(1) == null);

            List<Departure> departures = Heard(lin.Left);
            Await(ada.Rooms.Kick(lin.Identity.Id));
            Until(() => lin.Room == null);
            Equal(departures.Single().Reason, "kicked");
        }

        public void TheQueueMakesARatedMatchThatReachesTheRecords()
        {
            Server server = Serve();
            Client ada = Guest(server.Connect), lin = Guest(server.Connect, "Lin");
            List<Departure> unqueued = Heard(ada.Unqueued);
            Equal(Await(ada.Queue.Join(Gomoku.Game, bots: true)).BotsAfterMs, 5000);
            Await(ada.Queue.Leave());
            Until(() => unqueued.Count == 1);

            Await(ada.Queue.Join(Gomoku.Game));
            Await(lin.Queue.Join(Gomoku.Game));
            Until(() => ada.Room != null && lin.Room != null);
            Client black = ada.Room.Seat == ada.Room.View(Gomoku.Game).Black ? ada : lin;
            Await(black.Act(new Gomoku.Place { X = 7, Y = 7 }));
            Await((black == ada ? lin : ada).Act(new Gomoku.Place { X = 8, Y = 8 }));
            Await(lin.Act(new Gomoku.Resign()));
            Sequence(Await(ada.Records.Top(Gomoku.Game)).Entries.Select(entry => entry.Name), "Ada", "Lin");
            Equal(Await(lin.Records.Around(Gomoku.Game, limit: 1)).Entries.Single().Rank, 2);
            Equal(Await(ada.Records.Profile()).Games.Single().Won, 1);
            MatchSummary match = Await(ada.Records.History()).Matches.Single();
            Equal(match.Result.Reason, "resigned");
            Expect(Await(ada.Records.Replay(match.Match)).Steps.Count > 0);
            Equal(Await(ada.Records.Top("gomoku", limit: 1)).Entries.Single().Id, ada.Identity.Id);
        }

        public void AGuestIsToldFromTheAccountWhoseNameItTook()
        {
            Server server = Serve();
            Client account = Connect(server.Connect);
            Await(account.Auth.Register("Ada", Password));
            Client guest = Guest(server.Connect), watcher = Guest(server.Connect);
            Expect(guest.Identity.Guest && !account.Identity.Guest);
            StartMatch(Gomoku.Game, account, guest);
            Sequence(Await(watcher.Rooms.List()).Rooms.Single().Guests, false, true);
            Await(watcher.Rooms.Watch(account.Room.Id));
            Sequence(watcher.Room.Seats.Select(seat => seat.Guest), false, true);
            Expect(watcher.Room.Watchers.Single().Guest);

            List<ChatLine> lines = Heard(watcher.Chat);
            Await(account.Rooms.Chat("It is me"));
            Await(guest.Rooms.Chat("It is me"));
            Until(() => lines.Count == 2);
            Sequence(lines.Select(line => line.Guest), false, true);

            Await(account.Act(new Gomoku.Place { X = 7, Y = 7 }));
            Await(guest.Act(new Gomoku.Resign()));
            Sequence(Await(guest.Records.History()).Matches.Single().Players.Select(each => each.Guest), false, true);
            Profile profile = Await(account.Records.Profile(guest.Identity.Id));
            Expect(profile.Guest && profile.Name == "Ada");
        }

        public void AGameIsDescribedByTypesThatHoldTypes()
        {
            Client client = Guest(Serve().Connect);
            Expect(Await(client.Games.List()).Games.Contains("gomoku"));
            TypeDescription command = Await(client.Games.Describe(Gomoku.Game)).Command;
            Equal(command.Kind, TypeKind.Variant);
            Sequence(command.Parts.Single(part => part.Tag == "place").Fields.Select(field => field.Name), "x", "y");
        }

        public void ASaveVersionIsNeverRepeated()
        {
            Client client = Guest(Serve().Connect);
            long old = Await(client.Saves.Put("main", 1)).Version;
            Await(client.Saves.Delete("main"));
            Expect(Await(client.Saves.Put("main", 2, version: 0)).Version > old);
            Equal(RefusalOf(client.Saves.Put("main", 3, old)), "version_conflict");
        }

        public void OptionsThatAreNotSetTakeTheServersDefaultsAndSignalsArrive()
        {
            Server server = Serve();
            Client ada = Guest(server.Connect), lin = Guest(server.Connect, "Lin");
            Await(ada.Rooms.JoinOrCreate(Relay.Game, new Relay.Options()));
            Await(lin.Rooms.JoinOrCreate("relay"));
            Equal(lin.Room.Seats.Count, 16);

            List<Signal> signals = Heard(lin.Signals);
            List<ParlorException> refusals = Heard(ada.Refused);
            Expect(ada.Rooms.Send("all") && ada.Rooms.SendToOthers(2));
            Expect(ada.Rooms.SendTo(1, true) && ada.Rooms.SendTo(9, 0));
            Until(() => signals.Count == 3 && refusals.Count == 1);
            Sequence(signals.Select(signal => $"{signal.Seat} {signal.Data}"), "0 \"all\"", "0 2", "0 true");
            Equal(refusals[0].Code, "no_such_seat");
        }
    }
}
