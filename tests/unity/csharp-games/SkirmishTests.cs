using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Tests
{
    /// <summary>Frame rules in the runner, with and without a judge.</summary>
    internal sealed class SkirmishTests : ExampleFixture
    {
        private readonly List<Commander> _commanders = new();

        public void AnArmyThatGoesAroundTheOtherTakesTheCastleInAPlainRoom()
        {
            Server server = Serve();
            Value options = Skirmish.Game.LockstepOptions(Skirmish.Encode(new Skirmish.Options()));
            options["tick_rate"] = 120;
            Commander ada = Join(server, predicts: true), lin = Join(server);
            Start("lockstep", options);
            March(lin, new FixedVec2(30, 23));
            Until(() => ada.Runner.Frame > 40);
            March(ada, new FixedVec2(52, 1));
            Until(() => ada.Runner.Frame > 240);
            March(ada, Skirmish.Field.Castle(1));
            ExpectTheEnd();
            Sequence(ada.Client.Room.Result.Winners, 0);
            Equal(ada.Client.Room.Result.Reason, "castle");
            Expect(ada.Game.State.Units.SequenceEqual(lin.Game.State.Units), "the same units");
            Equal(ada.Divergences.Count, 0);
        }

        public void TheJudgeNamesADuelsCheaterAndDecidesTheResult()
        {
            Server server = ServeExample("skirmish");
            Commander ada = Join(server, predicts: true), eve = Join(server);
            Start(Skirmish.Game, Skirmish.Encode(new Skirmish.Options { Seconds = 3 }));
            March(ada, new FixedVec2(20, 5));
            March(eve, new FixedVec2(30, 5));
            eve.Client.Notify("room.input", new Value { { "units", Value.List(999) } }, Codecs.Any);
            Until(() => eve.Runner.Frame > 15);
            eve.Game.State.Castles[0] = 1;
            ExpectTheEnd();
            Sequence(ada.Divergences.Single().Seats, 1);
            Sequence(eve.Runner.Result.Winners, 1);
            Equal(eve.Client.Room.Result.Reason, "draw");
        }

        public void AnOrderThatOthersWouldSkipIsNotSent()
        {
            var order = new Skirmish.Order { Units = { Skirmish.ArmySize } };
            Equal(Throws<ParlorException>(() => Join(Serve()).Runner.Send(order)).Code, "bad_value");
        }

        public void OfflinePlayIsRefused() =>
            Matches(Throws<ArgumentException>(() => new LocalServer(Skirmish.Game)).Message, "frame sync");

        protected override void Frame()
        {
            base.Frame();
            foreach (Commander commander in _commanders) commander.Runner.Update();
        }

        private static void March(Commander commander, FixedVec2 goal)
        {
            List<int> all = Enumerable.Range(0, Skirmish.ArmySize).ToList();
            Expect(commander.Runner.Send(new Skirmish.Order { Units = all, Goal = goal, Attack = true }), "a link");
        }

        private Commander Join(Server server, bool predicts = false)
        {
            var joined = new Commander { Client = Guest(server.Connect, "Player " + _commanders.Count) };
            var options = new FrameOptions { MaxPredictedFrames = predicts ? 4 : 0 };
            joined.Runner = FrameRunner.Of(joined.Client, joined.Game, options);
            joined.Divergences = Heard(joined.Runner.Diverged);
            _commanders.Add(joined);
            return joined;
        }

        private void Start(Game game, Value options)
        {
            Await(Polled[1].Rooms.Join(Await(Polled[0].Rooms.Create(game, options)).Room));
            foreach (Client client in Polled) Await(client.Rooms.Ready());
            Until(() => _commanders.All(commander => commander.Runner.HasMatch));
        }

        private void ExpectTheEnd() =>
            Until(() => _commanders.All(each => each.Client.Room.Phase == Phase.Over && each.Runner.Result != null));

        private sealed class Commander
        {
            public readonly RulesSimulation<Skirmish.State, Skirmish.Order> Game = RulesSimulation.Of(Skirmish.Game);
            public Client Client;
            public FrameRunner<Skirmish.Order> Runner;
            public List<Divergence> Divergences;
        }
    }
}
