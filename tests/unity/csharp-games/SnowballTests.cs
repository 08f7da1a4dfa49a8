using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Tests
{
    internal sealed class SnowballTests : ExampleFixture
    {
        private readonly List<Fighter> _fighters = new();

        public void MovementNeedsNoCorrectionAtARoundTripOf150Ms()
        {
            Server server = ServeExample("snowball");
            var network = new FaultyNetwork(server) { RoundTripMs = 150 };
            Fighter ada;
            FixedVec2 lead;
            int walks = 0;
            // If this machine stalls for 250 ms, the server skips a control, and that walk proves nothing.
            do
            {
                Expect(++walks <= 5, "a walk without a stall");
                ada = StartFight(server, network.Connect);
                lead = WalkPastATree(ada);
            }
            while (ada.HasLostAControl);
            Equal(ada.Me.Corrections, 0);
            Expect(ada.Client.Clock.RoundTripMs >= 140, "a slow link");
            Expect(lead.X > Fixed.Half, "the prediction to run ahead of the server");
        }

        public void ARoomKeepsItsVersionThroughAReloadAndACrashAndANewRoomTakesTheNewOne()
        {
            Server server = ServeExample("snowball");
            Fighter old = StartFight(server);
            Equal(StepOnServer(old), (Fixed)0.2);

            Reload(server, "Snowball.cs", "RunSpeed = (Fixed)0.2;", "RunSpeed = (Fixed)0.25;");
            Fighter fresh = StartFight(server);
            Equal(StepOnServer(old), (Fixed)0.2);
            Equal(StepOnServer(fresh), (Fixed)0.25);

            // Both clients still have the old step.
            Equal(old.Me.Corrections, 0);
            Expect(fresh.Me.Corrections > 0, "corrections under other rules");

            Walk(old, new FixedVec2(-9, -5));
            long tick = old.Client.Room.Tick;
            Until(() => old.Client.Room.Tick > tick + old.Client.Room.TickRate);
            CrashAndResume(server);
            Expect(old.OnServer.Y < -4, "the walk to be kept");
            Equal(StepOnServer(old), (Fixed)0.2);
            Equal(StepOnServer(fresh), (Fixed)0.25);

            foreach (Fighter thrower in new[] { old, fresh })
            {
                thrower.Goal = new FixedVec2(8, -2);
                thrower.Throws = true;
            }
            Until(() => Polled.All(client => client.Room.Phase == Phase.Over));
            foreach (Client client in Polled)
            {
                Sequence(client.Room.Result.Winners, 0);
                Sequence(client.Room.Result.Scores.Take(2), 2, 0);
            }
        }

        public void AHugeControlMovesNoFasterAndALeaverLoses()
        {
            Server server = ServeExample("snowball");
            Fighter ada = StartFight(server);
            Equal(StepOnServer(ada, int.MaxValue), (Fixed)0.2);
            Await(ada.Client.Rooms.Leave());
            Until(() => Polled[1].Room.Phase == Phase.Over);
            Sequence(Polled[1].Room.Result.Winners, 1);
        }

        protected override void Frame()
        {
            base.Frame();
            foreach (Fighter fighter in _fighters) fighter.Steer();
        }

        /// <summary>Gives the player in seat 0. The other stands still.</summary>
        private Fighter StartFight(Server server, Func<ITransport> connect = null)
        {
            Client client = Guest(connect ?? server.Connect);
            var ada = new Fighter { Client = client, Me = Own(Snowball.Predict(client)) };
            _fighters.Add(ada);
            Client lin = Guest(server.Connect, "Lin");
            Value options = Snowball.Encode(new Snowball.Options { Goal = 2 });
            Await(lin.Rooms.Join(Await(ada.Client.Rooms.Create(Snowball.Game, options)).Room));
            Await(lin.Rooms.Ready());
            Await(ada.Client.Rooms.Start());
            Until(() => ada.Me.State != null && ada.Client.Room.Tick > 0);
            return ada;
        }

        /// <summary>Gives how far the prediction ran ahead of the server.</summary>
        private FixedVec2 WalkPastATree(Fighter fighter)
        {
            FixedVec2 lead = FixedVec2.Zero;
            long acknowledged = 0;
            using Subscription ticks = fighter.Client.Ticked.Subscribe(tick =>
            {
                lead = FixedVec2.Max(lead, fighter.Me.State.Value - fighter.OnServer);
                fighter.HasLostAControl |= tick.Acknowledged > acknowledged + 1;
                acknowledged = tick.Acknowledged;
            });

            // The last leg slides around a tree, which the same step predicts too.
            FixedVec2[] path = { new(-7, -5), new(-2, -4), new(-3, Fixed.Half), new(3, 0) };
            foreach (FixedVec2 place in path) Walk(fighter, place);
            return lead;
        }

        private void Walk(Fighter fighter, FixedVec2 place)
        {
            fighter.Goal = place;
            Until(() => FixedVec2.Distance(fighter.OnServer, place) < Fixed.Half);
            fighter.Goal = null;
            Until(() => fighter.OnServer == fighter.Me.State);
        }

        private Fixed StepOnServer(Fighter fighter, int push = 1)
        {
            long tick = fighter.Client.Room.Tick;
            Until(() => fighter.Client.Room.Tick > tick);
            FixedVec2 before = fighter.OnServer;
            fighter.Me.Step(new Snowball.Control { Move = FixedVec2.Up * push }, tick);
            Until(() => fighter.OnServer != before);
            return fighter.OnServer.Y - before.Y;
        }

        private sealed class Fighter
        {
            public Client Client;
            public Predictor<Snowball.View, FixedVec2, Snowball.Control> Me;
            public FixedVec2? Goal;
            public bool Throws;
            public bool HasLostAControl;

            public FixedVec2 OnServer => Players.Single(player => player.Seat == Client.Room.Seat).At;

            private List<Snowball.Player> Players => Client.Room.View(Snowball.Game).Players;

            public void Steer()
            {
                while (Me.Due())
                {
                    if (Goal is not FixedVec2 goal) continue;
                    FixedVec2 at = Me.State.Value;
                    FixedVec2 rival = Players.Single(player => player.Seat != Client.Room.Seat).At;
                    Me.Step(new Snowball.Control { Move = goal - at, Aim = rival - at, Throw = Throws }, 0);
                }
            }
        }
    }
}
