using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading;
using Parlor.Rules;
using Parlor.Tests;

namespace Parlor.Bench
{
    /// <summary>Two clients play 30 minutes of Skirmish, and then watchers join and catch up.</summary>
    internal static class Program
    {
        private const int GameTickRate = 15;
        private const int SnapshotFrames = 30 * GameTickRate;

        // The watchers join shortly before the next snapshot is due, which is the worst time.
        private const int Frames = 30 * 60 * GameTickRate + SnapshotFrames - GameTickRate;

        private static readonly List<Action> Players = new();

        private static void Main()
        {
            using var server = new Server("--any-ports");

            // The rules do not depend on the room's rate, so the match can be played eight times as fast.
            Value options = Skirmish.Game.LockstepOptions(Skirmish.Encode(new Skirmish.Options { Seconds = 3600 }));
            options["tick_rate"] = 120;
            options["checksum_interval"] = GameTickRate;
            options["snapshot_interval"] = SnapshotFrames;
            var game = RulesSimulation.Of(Skirmish.Game);
            Client ada = Player(server, game), lin = Player(server, RulesSimulation.Of(Skirmish.Game));
            ada.Rooms.Create("lockstep", options);
            Play(() => ada.Room != null);
            lin.Rooms.Join(ada.Room.Id);
            lin.Rooms.Ready();
            ada.Rooms.Ready();
            Play(() => ada.Room.Tick >= Frames || ada.Room.Phase == Phase.Over);
            if (ada.Room.Phase == Phase.Over) throw new InvalidOperationException("the match ended early");

            CatchUp("a snapshot", server, ada.Room.Id, RulesSimulation.Of(Skirmish.Game));
            CatchUp("frames", server, ada.Room.Id, new Unsaved(RulesSimulation.Of(Skirmish.Game)));
            RollbackCost.Run(game);
        }

        private static Client Connect(Server server)
        {
            var client = new Client(server.Connect, new ClientOptions { SaveGuest = false });
            client.Auth.Guest();
            return client;
        }

        // Once in each second of the game, it sends a quarter of its army to a place in the middle.
        private static Client Player(Server server, ISimulation<Skirmish.Order> game)
        {
            Client client = Connect(server);
            var runner = FrameRunner.Of(client, game);
            var random = new Random(Players.Count);
            runner.Diverged.Subscribe(found => Console.WriteLine($"The players diverged at frame {found.Frame}"));
            runner.InputDue.Subscribe(frame =>
            {
                if (frame % GameTickRate != 0) return;
                var goal = new FixedVec2(random.Next(22, 35), random.Next(4, 23));
                List<int> units = Enumerable.Range(50 * random.Next(4), 50).ToList();
                runner.Send(new Skirmish.Order { Units = units, Goal = goal, Attack = true });
            });
            Players.Add(client.Poll);
            Players.Add(runner.Update);
            return client;
        }

        private static void Play(Func<bool> until)
        {
            for (; !until(); Thread.Sleep(4)) Players.ForEach(act => act());
        }

        // The players stand still meanwhile, so that the time is the watcher's alone.
        private static void CatchUp(string way, Server server, string room, ISimulation<Skirmish.Order> game)
        {
            using Client watcher = Connect(server);
            while (watcher.Identity == null) watcher.Poll();
            var runner = FrameRunner.Of(watcher, game);
            int steps = 0;
            runner.Stepped.Subscribe(_ => steps++);
            var clock = Stopwatch.StartNew();
            watcher.Rooms.Watch(room);
            while (runner.Frame < Frames)
            {
                watcher.Poll();
                runner.Update();
            }
            Console.WriteLine($"Catching up from {way}: {clock.ElapsedMilliseconds} ms, with {steps} frames run");
        }

        /// <summary>Hides that a game can save, so that its runner takes no snapshot.</summary>
        private sealed class Unsaved : ISimulation<Skirmish.Order>
        {
            private readonly ISimulation<Skirmish.Order> _game;

            public Unsaved(ISimulation<Skirmish.Order> game) => _game = game;

            public Codec<Skirmish.Order> InputCodec => _game.InputCodec;

            public void Start(MatchSetup setup) => _game.Start(setup);

            public MatchResult Step(Frame<Skirmish.Order> frame) => _game.Step(frame);
        }
    }
}
