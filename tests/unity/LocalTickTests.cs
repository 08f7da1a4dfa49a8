using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    internal sealed class LocalTickTests : LocalFixture
    {
        private readonly TickProbe _rules = new TickProbe();
        private readonly TickGame<Notes, Stick> _game;
        private readonly World<Notes, Stick, int, Purse, Purse> _world = new WorldProbe().Game;
        private readonly LocalServer _server;
        private readonly Client _ada;

        public LocalTickTests()
        {
            _game = _rules.Game;
            _server = new LocalServer(_game, _world);
            _ada = Guest(_server);
        }

        public void APredictionIsNeverCorrectedAndABotHoldsItsControl()
        {
            Notes view = AgainstBot();
            var me = Predictor.Of(_ada, _game, _rules, Codecs.Int);
            var clock = new TickClock(_ada);
            int steps = 0;
            for (int frame = 0; frame < 250; frame++)
            {
                Pass(16, frameMs: 16);
                for (; me.Due(); steps++) me.Step(new Stick { Move = 10 }, clock.Read());
            }
            Equal(_ada.Room.Tick, 100);
            Equal(me.Corrections, 0);
            Equal(me.State, 10 * steps);
            Expect(view.Places[0] >= 970, "nearly each tick to have a control");
            Equal(view.Places[1], 2 * 99);
        }

        public void ControlsWaitForTheirTicksAndNoPressIsLost()
        {
            Notes view = AgainstBot();
            Pass(400);
            List<Tick> ticks = Heard(_ada.Ticked);
            for (int step = 0; step < 9; step++) _ada.Control(_game, new Stick { Move = 1, Fire = step == 0 }, 0);
            Pass(400);
            Equal(view.Places[0], 7);
            Sequence(view.Log, "fire lag3");
            Sequence(ticks.Take(2).Select(tick => $"{tick.Acknowledged} {tick.Spare}"), "3 6", "4 5");
        }

        public void APauseIsNotMadeUpFor()
        {
            AgainstBot();
            Pass(3600000, frameMs: 3600000);
            Equal(_ada.Room.Tick, 6);
            Pass(30);
            Equal(_ada.Room.Tick, 7);
        }

        public void ATimerFiresBetweenTicksAndATickEndsTheMatch()
        {
            _rules.AfterTick = (state, room) =>
            {
                if (room.Tick == 1) room.SetTimer(0, 50);
                if (room.Tick == 5) room.Finish(new MatchResult { Reason = "end" });
            };
            Notes view = AgainstBot();
            _ada.Control(_game, new Stick(), 0);
            Pass(1000);
            Sequence(view.Log, "timer after 3");
            Equal(_ada.Room.Result.Reason, "end");
            Equal(_ada.Room.Tick, 5);
            Await(_ada.Rooms.Ready());
            Pass(80);
            Equal(_ada.Room.Tick, 2);
        }

        public void AFailedControlIsUndoneAndAFailedTickClosesTheRoom()
        {
            _rules.AfterTick = (state, room) => state.Turn = 1 / (int)(room.Tick - 3);
            Notes view = AgainstBot();
            List<ParlorException> refused = Heard(_ada.Refused);
            List<Departure> left = Heard(_ada.Left);
            _ada.Control(_game, new Stick { Move = TickProbe.Fatal }, 0);
            _ada.Control(_game, new Stick { Move = 1 }, 0);
            _ada.Notify("room.control", Value.List(9, 0, "left"), Codecs.Any);
            Pass(80);
            Sequence(refused.Select(error => error.Code), "bad_argument", "game_error");
            Equal(view.Places[0], 1);
            Equal(_ada.Room.Tick, 2);
            Pass(40);
            Equal(left.Single().Reason, "game_error");
            Expect(Errors.Count == 2 && Errors[0].Message == "a fatal move" && Errors[1] is DivideByZeroException);
            Errors.Clear();
        }

        public void AClientThatIsNotPolledMissesTicksAndCatchesUp()
        {
            _rules.AfterTick = (state, room) => state.Log = new List<string> { new string('x', 50000) };
            Client lin = Guest(_server, "Lin");
            StartMatch(_game, _ada, lin);
            Polled.Remove(lin);
            Pass(8000, frameMs: 200);
            List<Tick> ticks = Heard(lin.Ticked);
            Polled.Add(lin);
            Pass(80);
            Equal(lin.Room.Tick, 202);
            Expect(ticks.Count < 10, "few ticks to have been kept");
        }

        public void AClientThatLeavesTooManyEventsUnreadLosesItsSeat()
        {
            _rules.AfterTick = (state, room) => room.EmitTo(1, new Said { Word = new string('x', 90000) });
            Client lin = Guest(_server, "Lin");
            StartMatch(_game, _ada, lin);
            Polled.Remove(lin);
            Pass(2000);
            Equal(_ada.Room.Result.Reason, "forfeit");

            List<Status> changes = Heard(lin.StatusChanged);
            Polled.Add(lin);
            Pass(1000);
            Equal(changes[0].Cause.Code, "slow_reader");
            Expect(lin.Status.State == LinkState.Online && lin.Room == null && lin.Identity == null);
        }

        public void EntitiesComeIntoSightAndLeaveFurtherOut()
        {
            Client lin = Guest(_server, "Lin");
            Enter(_ada, "Knight", 100);
            Enter(lin, "Mage", 181);
            var news = new List<string>();
            Entities<int> entities = _ada.Entities(_world);
            entities.Entered.Subscribe(entity => news.Add("+" + entity.Value));
            entities.Changed.Subscribe(entity => news.Add("~" + entity.Value));
            entities.Left.Subscribe(entity => news.Add("-" + entity.Value));
            _ada.Chat.Subscribe(line => news.Add(line.Text));
            foreach (int move in new[] { 0, -1, 10, 1 })
            {
                lin.Control(_world, new Stick { Move = move }, 0);
                Pass(100);
                Await(lin.Rooms.Chat("hi"));
            }
            Sequence(news, "+100", "+180", "hi", "~190", "-190");
            Equal(_ada.Room.Seats.Count, 0);

            Client eve = Guest(_server, "Eve");
            Enter(eve, "Thief", 1);
            Expect(eve.Room.Id != lin.Room.Id, "a second instance");
        }

        public void ACharacterIsKeptAndAnEmptyWorldSleeps()
        {
            Equal(RefusalOf(_ada.Worlds.CreateCharacter(_world, "Beggar", new Purse())), "bad_argument");
            Equal(RefusalOf(_ada.Rooms.Create(_world)), "needs_character");
            Equal(RefusalOf(_ada.Queue.Join(_world)), "no_queue");
            Enter(_ada, "Knight", 100);
            Equal(RefusalOf(_ada.Worlds.CreateCharacter(_world, "knight", new Purse { Coins = 1 })), "name_taken");
            Equal(RefusalOf(_ada.Worlds.DeleteCharacter(_world, "Knight")), "character_busy");
            _ada.Control(_world, new Stick { Move = 5 }, 0);
            Pass(100);
            Await(_ada.Rooms.Leave());
            Pass(1000);
            Equal(Await(_ada.Worlds.ListCharacters(_world)).Characters.Single().Character.Coins, 105);

            Await(_ada.Worlds.Enter(_world, "Knight"));
            Pass(100);
            Equal(_ada.Room.Tick, 6);
            Sequence(Log(_ada), "enter Knight", "enter Knight", "resume");
        }

        private Notes AgainstBot()
        {
            Await(_ada.Queue.Join(_game, bots: true));
            return _ada.Room.View(_game);
        }

        private void Enter(Client client, string name, int place)
        {
            Await(client.Worlds.CreateCharacter(_world, name, new Purse { Coins = place }));
            Await(client.Worlds.Enter(_world, name));
        }
    }
}
