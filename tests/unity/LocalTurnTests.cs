using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Parlor.Games;
using Parlor.Rules;

namespace Parlor.Tests
{
    internal sealed class LocalTurnTests : LocalFixture
    {
        private readonly TurnProbe _rules = new TurnProbe();
        private LocalServer _server;

        private LocalServer Local => _server ?? (_server = new LocalServer(_rules.Game) { Seed = 1 });

        public void AMatchAgainstABotHasItsResultItsSheetAndARematch()
        {
            FinishOn("0:win", new MatchResult { Ranks = new List<int> { 1, 2 }, Scores = { 5, -5 } });
            Client ada = AgainstBot();
            Notes view = ada.Room.View(_rules.Game);
            Equal(RefusalOf(Say(ada, "taboo")), "not_allowed");
            Await(Say(ada, "hello"));
            Pass(790);
            Sequence(view.Log, "0:hello");
            Pass(10);
            Sequence(view.Log, "0:hello", "1:level2");
            Await(Say(ada, "win"));
            Sequence(ada.Room.Result.Winners, 0);
            Equal(RefusalOf(Say(ada, "more")), "not_playing");

            Call<Value> ready = ada.Rooms.Ready();
            Equal(RefusalOf(Say(ada, "late")), "stale");
            Await(ready);
            Equal(view.Turn, 1);
            Pass(800);
            Await(Say(ada, "win"));
            Sequence(ada.Room.Sheet.Totals, 10L, -10L);
            Equal(ada.Room.Sheet.Rounds.Count, 2);
        }

        public void EachClientHasItsOwnViewEventsChatAndSignals()
        {
            _rules.After = (call, state, room) =>
            {
                if (call == "setup") return;
                room.Emit(new Said { Word = "all" });
                room.EmitTo(1, new Said { Word = "one" });
                room.EmitExcept(1, new Said { Word = "others" });
            };
            Client[] all = { Guest(Local), Guest(Local, "Lin"), Guest(Local, "Eve") };
            StartMatch(_rules.Game, all[0], all[1]);
            Await(all[2].Rooms.Watch(all[0].Room.Id));
            List<string>[] heard = all.Select(client => new List<string>()).ToArray();
            for (int index = 0; index < all.Length; index++)
            {
                List<string> words = heard[index];
                all[index].On(Said.Kind, said => words.Add(said.Word));
                all[index].Chat.Subscribe(line => words.Add(line.Name + ":" + line.Text));
                all[index].Signals.Subscribe(signal => words.Add($"{signal.Seat}>{signal.Data}"));
            }
            Await(Say(all[0], "hello"));
            Await(all[2].Rooms.Chat("hint"));
            Await(all[1].Rooms.Mute(all[0].Identity.Id));
            all[1].Rooms.SendToOthers(7);
            Await(all[0].Rooms.Chat("hi"));

            Sequence(all.Select(client => client.Room.View(_rules.Game).Viewer), 0, 1, null);
            Sequence(heard[0], "all", "others", "1>7", "Ada:hi");
            Sequence(heard[1], "all", "one");
            Sequence(heard[2], "all", "others", "Eve:hint", "1>7", "Ada:hi");
            Equal(RefusalOf(Say(all[2], "hello")), "not_seated");

            foreach (List<string> words in heard) words.Clear();
            all[1].Rooms.SendUnreliable(8);
            all[0].Rooms.SendUnreliable(9, seat: 1);
            Until(() => heard.All(words => words.Count > 0));
            Sequence(heard.Select(words => words.Single()), "1>8", "0>9", "1>8");
        }

        public void TimersFireInOrderAtTheirOwnTimesWhateverTheFrameRate()
        {
            _rules.After = (call, state, room) =>
            {
                if (call != "setup") return;
                foreach (int timer in new[] { 3, 2, 4 }) room.SetTimer(timer, 70);
                room.SetTimer(1, 130);
                room.CancelTimer(4);
            };
            Client ada = AgainstBot();
            Pass(200, frameMs: 200);
            Sequence(Log(ada), "timer2@70", "timer3@70", "timer1@130");
        }

        public void AClockRunsOutAndAnUnbrokenTurnHasThreeClocks()
        {
            Client ada = AgainstBot(turnMs: 1000);
            for (int emote = 0; emote < 3; emote++)
            {
                Pass(900);
                Equal(ada.TimeLeftMs(0), 100);
                Await(Say(ada, "emote"));
            }
            Equal(ada.TimeLeftMs(0), 300);
            Pass(300);
            Equal(ada.Room.Result.Reason, "time");
            Sequence(ada.Room.Result.Winners, 1);
        }

        public void APauseTakesAQuarterOfASecondOffTheClock()
        {
            Client ada = AgainstBot(turnMs: 1000);
            Pass(3600000, frameMs: 3600000);
            Equal(ada.Room.Phase, Phase.Playing);
            Equal(ada.TimeLeftMs(0), 750);
        }

        public void ABotCoversAnIdlePlayerAndALeaver()
        {
            _rules.Covers = true;
            _rules.Has |= Traits.OverridesOnClock;
            FinishOn("1:win", new MatchResult { Winners = { 1 } });
            Client ada = Guest(Local), lin = Guest(Local, "Lin");
            Await(ada.Rooms.JoinOrCreate(_rules.Game, turnMs: 1000));
            Await(lin.Rooms.JoinOrCreate(_rules.Game, turnMs: 1000));
            Await(ada.Rooms.Ready());
            Await(lin.Rooms.Ready());
            Pass(1000);
            Expect(lin.Room.Seats[0].Autoplay);
            Await(Say(lin, "a"));
            Pass(800);
            Await(ada.Rooms.Autoplay(false));
            Expect(!ada.Room.Seats[0].Autoplay);

            List<EndedMatch> results = Heard(ada.Results);
            Await(ada.Rooms.Leave());
            Equal(lin.Room.Seats[0].Bot, 3);
            Await(Say(lin, "win"));
            Sequence(Log(lin), "0:clock", "1:a", "0:level3", "0:Left Ada", "1:win");
            Equal(lin.Room.Seats[0], null);
            Sequence(results.Single().Result.Winners, 1);
        }

        public void AClosedClientForfeitsAtOnce()
        {
            Client ada = Guest(Local), lin = Guest(Local, "Lin");
            StartMatch(_rules.Game, ada, lin);
            ada.Dispose();
            Frame();
            Equal(lin.Room.Result.Reason, "forfeit");
            Equal(lin.Room.Owner, lin.Identity.Id);
            Await(lin.Rooms.Leave());
            Equal(Await(lin.Rooms.List()).Rooms.Count, 0);
        }

        public void WhoIsNotReadySitsOutAndJoinsLate()
        {
            _rules.Range = new SeatRange(2, 4);
            _rules.TeamCount = 2;
            _rules.JoinsLate = true;
            Client ada = Guest(Local), lin = Guest(Local, "Lin");
            string room = Await(ada.Rooms.Create(_rules.Game, password: "word")).Room;
            Equal(RefusalOf(lin.Rooms.Join(room)), "wrong_password");
            Await(lin.Rooms.Join(room, "word", seat: 2));
            Equal(RefusalOf(ada.Rooms.Start()), "not_enough_players");
            Equal(RefusalOf(lin.Rooms.AddBot()), "not_owner");
            Await(ada.Rooms.AddBot());
            Await(ada.Rooms.Start());
            Sequence(lin.Room.SittingOut, 2);
            Equal(lin.Room.View(_rules.Game).Viewer, null);
            Await(lin.Rooms.Ready());
            Sequence(Log(lin), "0:Joined Ada", "1:Joined Bot 2", "2:Joined Lin");
            Equal(lin.Room.View(_rules.Game).Viewer, 2);
        }

        public void TheQueueWaitsOnlyForAClientThatCouldCome()
        {
            Client ada = Guest(Local);
            Await(ada.Queue.Join(_rules.Game));
            Equal(ada.Room.Seats[1].Bot, 2);
            Equal(ada.Room.TurnMs, 60000);
            List<EndedMatch> results = Heard(ada.Results);
            Await(ada.Rooms.Leave());
            Expect(results.Single().Result.IsVoid);

            Client lin = Guest(Local, "Lin");
            Await(ada.Queue.Join(_rules.Game, bots: true));
            Await(ada.Rooms.Leave());
            Await(ada.Queue.Join(_rules.Game));
            Pass(5000);
            Equal(RefusalOf(ada.Rooms.Create(_rules.Game)), "already_queued");
            Await(lin.Queue.Join(_rules.Game));
            Sequence(ada.Room.Seats.Select(seat => seat.Name), "Ada", "Lin");
        }

        public void TheQueueStartsWithFewerAfterAWait()
        {
            _rules.Range = new SeatRange(2, 4);
            Client ada = Guest(Local), lin = Guest(Local, "Lin"), eve = Guest(Local, "Eve");
            List<Departure> unqueued = Heard(eve.Unqueued);
            Await(eve.Queue.Join(_rules.Game));
            Await(eve.Queue.Leave());
            Equal(unqueued.Single().Reason, "left");
            Await(ada.Queue.Join(_rules.Game));
            Await(lin.Queue.Join(_rules.Game));
            Pass(2990);
            Equal(ada.Room, null);
            Pass(10);
            Sequence(ada.Room.Seats.Select(seat => seat?.Name), "Ada", "Lin", null, null);
        }

        public void ASeatHasItsDataThroughARematchAndCanBeRefused()
        {
            Local.SeatData = request =>
                request.Player.Bot ? null : new Purse { Coins = Stake(request.Args["stake"]) };
            _rules.After = (call, state, room) =>
            {
                state.Log.Add($"{room.Data<Purse>(0).Coins} {room.Data<Purse>(1).Coins}");
                if (call == "setup") return;
                room.SetData(0, new Purse { Coins = 1 });
                room.SetProperty("paid", true);
                room.Finish(new MatchResult());
            };
            Client ada = Guest(Local);
            Equal(RefusalOf(ada.Rooms.Create(_rules.Game)), "no_stake");
            List<Departure> unqueued = Heard(ada.Unqueued);
            Await(ada.Queue.Join(_rules.Game));
            Equal(unqueued.Single().Reason, "no_stake");

            Await(ada.Queue.Join(_rules.Game, args: new Value { { "stake", 30 } }));
            Sequence(Log(ada), "30 0");
            Await(Say(ada, "pay"));
            Await(ada.Rooms.Ready());
            Sequence(Log(ada), "1 0");
            Equal(Await(ada.Rooms.List(properties: new Value { { "paid", true } })).Rooms.Single().Room, ada.Room.Id);
            Equal(Await(ada.Rooms.List(properties: new Value { { "paid", false } })).Rooms.Count, 0);
        }

        public void AFailureRefusesItsInputAndLeavesTheRoomAsItWas()
        {
            var draws = new List<int>();
            _rules.After = (call, state, room) =>
            {
                if (call == "setup") return;
                draws.Add(room.Random.Below(int.MaxValue));
                if (call == "0:fine") return;
                room.Emit(new Said { Word = "lost" });
                room.SetTimer(1, 10);
                room.Finish(new MatchResult());
                if (call == "0:nan") state.Real = double.NaN;
                else throw new RefusedException("only_for_seats");
            };
            Client ada = AgainstBot();
            List<GameEvent> events = Heard(ada.Events);
            string before = Await(ada.Call("room.view")).ToString();
            Equal(RefusalOf(Say(ada, "throw")), "game_error");
            Expect(Errors.Single().StackTrace.Contains("TurnProbe.Apply"), "the stack of the rules");
            Equal(RefusalOf(Say(ada, "nan")), "game_error");
            Expect(Errors[1].Message.Contains("NaN"));
            Errors.Clear();

            Pass(100);
            Equal(Await(ada.Call("room.view")).ToString(), before);
            Await(Say(ada, "fine"));
            Sequence(Log(ada), "0:fine");
            Equal(draws.Distinct().Count(), 1);
            Equal(events.Count, 0);
        }

        public void AFailedTimerClosesTheRoomAndAFailedBotLosesItsTurn()
        {
            _rules.Has |= Traits.OverridesOnClock;
            _rules.BotWord = turn => "taboo";
            _rules.After = (call, state, room) =>
            {
                if (call == "1:clock") room.SetTimer(0, 100);
                if (call.StartsWith("timer", StringComparison.Ordinal)) room.Player(9);
            };
            Client ada = AgainstBot();
            List<Departure> left = Heard(ada.Left);
            Await(Say(ada, "a"));
            Pass(800);
            Sequence(Log(ada), "0:a", "1:clock");
            Pass(100);
            Equal(left.Single().Reason, "game_error");
            Equal(Errors.Count, 2);
            Expect(Errors[0].Message.Contains("not_allowed") && Errors[1] is ArgumentOutOfRangeException);
            Errors.Clear();
            Await(ada.Rooms.Create(_rules.Game));
        }

        public void ASeedRepeatsAMatchAtAnyFrameRate()
        {
            _rules.BotWord = turn => "bot" + turn.Random.Below(1000000);
            _rules.Covers = true;
            _rules.After = (call, state, room) => state.Log.Add($"{room.Random.Below(1000000)}@{room.Now}");
            Func<long?, int, string> play = (seed, frameMs) =>
            {
                _server = new LocalServer(_rules.Game) { Seed = seed, BotDelayMs = 30 };
                Client ada = AgainstBot();
                Await(ada.Rooms.Autoplay(true));
                Pass(600, frameMs);
                Equal(Log(ada).Length, 41);
                return Await(ada.Call("room.view")).ToString();
            };
            Equal(play(7, 5), play(7, 200));
            Expect(play(7, 5) != play(8, 5));
            Expect(play(null, 5) != play(null, 5));
        }

        public void ASearchRunsOutOfTimeWhileTheClockStandsStill()
        {
            Local.BotThinkMs = 1;
            _rules.BotWord = turn =>
            {
                while (!turn.IsOutOfTime())
                {
                }
                return "best";
            };
            Client ada = AgainstBot();
            Await(Say(ada, "a"));
            Pass(800);
            Sequence(Log(ada), "0:a", "1:best");
        }

        public void WhatNeedsAServerAndBadInputAreRefused()
        {
            Client ada = Guest(Local);
            Equal(RefusalOf(ada.Wallet.Get()), "offline");
            Equal(RefusalOf(ada.Auth.Register("Ada", "a long password")), "offline");
            Equal(RefusalOf(ada.Call("shop.buy")), "offline");
            Equal(RefusalOf(ada.Rooms.Create(Gomoku.Game)), "no_such_game");
            Equal(RefusalOf(ada.Rooms.Ready()), "not_in_room");
            Equal(RefusalOf(ada.Auth.Guest(" ")), "bad_argument");
            Equal(RefusalOf(ada.Call("room.create", new Value { { "game", 3 } })), "bad_argument");
            Equal(RefusalOf(ada.Rooms.Create(_rules.Game, turnMs: 5)), "bad_argument");
            Equal(RefusalOf(ada.Rooms.Create(_rules.Game, seat: 2)), "bad_argument");
            var nested = new Value { { "a", Value.List() } };
            Equal(RefusalOf(ada.Rooms.Create(_rules.Game, properties: nested)), "bad_argument");
            Equal(Await(ada.Rooms.List()).Rooms.Count, 0);
            Throws<ArgumentException>(() => Client.Local(Gomoku.Game));
        }

        public void TheSavedGuestAndSessionAreLeftAlone()
        {
            string folder = Own(new Folder()).Path;
            var tokens = new SavedTokens();
            var guests = new FileGuestStore(folder);
            var options = new ClientOptions { Guests = guests, ServerName = "real", Tokens = tokens };
            Client ada = Own(Client.Local(_rules.Game, options));
            Polled.Add(ada);
            Expect(Await(ada.Auth.Guest("Ada")).Guest);
            Expect(!Directory.Exists(folder) || Directory.GetFileSystemEntries(folder).Length == 0, "no file");
            Equal(tokens.Uses, 0);
            Expect(options.SaveGuest && options.Tokens == tokens, "the options to stay as they were");
        }

        private static int Stake(Value stake) => stake.IsNull ? throw new RefusedException("no_stake") : stake.AsInt();

        private Client AgainstBot(long? turnMs = null)
        {
            Client ada = Guest(Local);
            Await(ada.Rooms.Create(_rules.Game, turnMs: turnMs));
            Await(ada.Rooms.AddBot());
            Await(ada.Rooms.Ready());
            return ada;
        }

        private void FinishOn(string last, MatchResult result) =>
            _rules.After = (call, state, room) =>
            {
                if (call == last) room.Finish(result);
            };

        private sealed class SavedTokens : ITokenStore
        {
            public int Uses { get; private set; }

            public string Load() => "token" + ++Uses;

            public void Save(string token) => Uses++;
        }
    }
}
