using System;
using System.IO;
using System.Linq;
using System.Reflection;
using Parlor.Games;
using Parlor.Samples;
using UnityEngine;
using UnityEngine.Stubs;

namespace Parlor.Tests
{
    /// <summary>Plays the samples on the stubs, by what is on the screen. They dial the default port.</summary>
    internal sealed class SampleTests : UnityFixture
    {
        private static Room Room
        {
            get
            {
                Sample running = Engine.Scene.Select(each => each.GetComponent<Sample>()).Single(each => each != null);
                var client = typeof(Sample).GetProperty("Client", BindingFlags.NonPublic | BindingFlags.Instance);
                return ((Client)client.GetValue(running)).Room;
            }
        }

        private static int CardsHeld => Engine.Drawn.Count(drawn => drawn.Key.StartsWith("Play "));

        public void TheReadmesExampleMakesItsMove()
        {
            Begin(Type.EmptyTypes);
            new GameObject("example").AddComponent<FirstMove>();
            Until(() => Engine.Messages.Contains("2 stones"));
        }

        public void TheTutorialsClientPlaysTheBotToTheEnd()
        {
            Begin(Type.EmptyTypes, botsAfterMs: 0, flags: $"--games \"{Path.GetFullPath("examples/tricks")}\"");
            new GameObject("table").AddComponent<TricksTable>();
            for (int held = 5; held > 0; held--)
            {
                See("^Your turn");
                Press("^Play ");
                Until(() => CardsHeld == held - 1);
            }
            See("^Game over");
            See(@"^Tricks: \d to \d\. \d+ was answered with \d+");
        }

        public void WithoutAServerASampleSaysWhatToDoAndThenFindsOne()
        {
            NeedOwnNetwork();
            Play(typeof(StatusSample));
            See("no server answers at 127.0.0.1, port 7421(.|\n)*parlor serve");
            Server server = Own(new Server("--lan --set ports.tcp=0"));
            Press("^Join ");
            See("^1 connected");

            Client lin = Guest(server.Connect, "<b>Lin");
            Await(lin.Rooms.JoinOrCreate("relay", new Value { { "seats", 256 } }));
            See("^2 connected");
            Await(lin.Rooms.Chat("Hello"));
            Engine.Click(new Vector2(200, 470));
            Engine.Type("Welcome");
            Press("^Say$");
            See(@"<b>Lin \(guest\): Hello\nGuest \d+ \(guest\): Welcome");
        }

        public void GomokuReachesAMatchByItselfAndAnotherSampleCanTakeOver()
        {
            Begin(new[] { typeof(GomokuSample), typeof(StatusSample) }, botsAfterMs: 0);
            See("^You play");
            Gomoku.View view = Room.View(Gomoku.Game);
            for (See("^Your turn"); !Shows("^You lost"); See("^Your turn|^You lost"))
            {
                int moves = view.Moves.Count;
                // Every other point of every other row, which makes no line.
                int[] point = Enumerable.Range(0, 64)
                    .Select(index => new[] { 2 * (index % 8), 2 * (index / 8) })
                    .First(each => !view.Moves.Any(each.SequenceEqual));
                Engine.Click(new Vector2(270 + 30 * point[0], 491 - 30 * point[1]));
                Until(() => view.Moves.Count > moves);
                Sequence(view.Moves[moves], point);
            }
            Press("^Play again");
            Press("^Resign");
            See("^You lost");
            Press("^Status");
            See("^1 connected");
        }

        public void DoudizhuIsPlayedToItsEndWithHints()
        {
            Begin(new[] { typeof(DoudizhuSample) });
            Press("^Play a bot now");
            Press("^Bid 3");
            Doudizhu.View view = Room.View(Doudizhu.Game);
            for (See("^Hint"); !Shows("^You (won|lost)"); See("^Hint|^You (won|lost)"))
            {
                int plays = view.Plays.Count;
                if (!Shows("^Pass$")) Press("^Hint");
                Press("^Pass$|^Play$");
                Until(() => view.Plays.Count > plays);
            }
            Expect(view.Hand.Count < 20);
        }

        public void TheDuelMovesTheArcherByKeys()
        {
            Begin(new[] { typeof(DuelSample) });
            Press("^Play a bot now");
            See("^You: 200");
            Frame();
            Transform archer = Engine.Scene.First(each => each.name == "Sphere").transform;
            Equal(archer.position.x, -9);
            Engine.Raise(EventType.KeyDown, KeyCode.W);
            Engine.Raise(EventType.MouseDown);
            Until(() => archer.position.z > 1);
            Func<GameObject, bool> isArrow = each => each.transform.localScale.z == 0.1f;
            Until(() => Engine.Scene.Any(each => isArrow(each) && each.activeSelf));
            See(@"^Online, \d+ ms ±\d+, UDP, \d+% lost");
        }

        public void TheWorldFollowsTheHeroAndSellsToIt()
        {
            Begin(new[] { typeof(WorldSample) });
            See("^Level 1, 10 gold");
            See("^slime$");
            See(@"^Hero .+ \(guest\)$");
            Transform camera = Engine.Scene.Single(each => each.name == "Camera").transform;
            Transform hero = Engine.Scene.Single(each => each.name == "Capsule").transform;
            float start = hero.position.z;
            Engine.Raise(EventType.KeyDown, KeyCode.W);
            Until(() => hero.position.z > start + 1);
            Equal(camera.position.z, hero.position.z - 7);

            Press("^Shop");
            Press("^Buy 10$");
            See("^Wooden sword x2");
            See("^Level 1, 0 gold");
        }

        public void TheReadmesExampleRunsAgainWhileItsSeatIsHeld()
        {
            Begin(Type.EmptyTypes);
            new GameObject("example").AddComponent<FirstMove>();
            Until(() => Engine.Messages.Contains("2 stones"));
            Engine.Stop();

            Play();
            new GameObject("example").AddComponent<FirstMove>();
            Until(() => Engine.Messages.SkipWhile(message => message != "0 stones").Contains("2 stones"));
        }

        public void TheTutorialsClientGoesOnWithItsMatchInTheNextRun()
        {
            Begin(Type.EmptyTypes, botsAfterMs: 0, flags: $"--games \"{Path.GetFullPath("examples/tricks")}\"");
            new GameObject("table").AddComponent<TricksTable>();
            See("^Your turn");
            Press("^Play ");
            Until(() => CardsHeld == 4);
            Engine.Stop();

            Play();
            new GameObject("table").AddComponent<TricksTable>();
            See("^Your turn");
            Press("^Play ");
            Until(() => CardsHeld == 3);
        }

        public void TheWorldBringsTheSameHeroBackInTheNextRun()
        {
            Begin(new[] { typeof(WorldSample) });
            Press("^Shop");
            Press("^Buy 10$");
            See("^Level 1, 0 gold");
            Engine.Stop();

            Play(typeof(WorldSample));
            See("^Level 1, 0 gold");
            See("^slime$");
        }

        public void AMatchMarksAGuestButNoAccountAndIsVoidIfNobodyMoves()
        {
            Server server = Begin(new[] { typeof(GomokuSample) });
            Client lin = Guest(server.Connect, "<b>Lin");
            Await(lin.Queue.Join(Gomoku.Game, bots: true));
            See(@"against <b>Lin \(guest\)\.$");
            Await(lin.Rooms.Leave());
            See("^Void");

            Await(lin.Auth.Register("Lin", "correct horse"));
            Await(lin.Queue.Join(Gomoku.Game, bots: true));
            Press("^Play again");
            See(@"against Lin\.$");
        }

        private Server Begin(Type[] samples, int botsAfterMs = 600000, string flags = "")
        {
            NeedOwnNetwork();
            Server server =
                Own(new Server($"--set queue.bots_after_ms={botsAfterMs} --set room.bot_delay_ms=0 {flags}"));
            Play(samples);
            return server;
        }
    }
}
