using System.IO;
using System.Linq;
using Parlor.Samples;
using UnityEngine;
using UnityEngine.Stubs;

namespace Parlor.Tests
{
    /// <summary>Plays the screens on the stubs, with a server on the default port and with none.</summary>
    internal sealed class ScreenTests : UnityFixture
    {
        public void TheTablePlaysOnline()
        {
            ServeGame("examples/csharp/highcard");
            PlayTable(isOffline: false);
        }

        public void TheTablePlaysOffline() => PlayTable(isOffline: true);

        public void TheCardSamplePlaysOnlineAndThenOffline()
        {
            ServeGame("sdk/unity/Samples~/HighCard/highcard");
            Play(typeof(HighCardSample));
            PlayCards();
            Press("^Play offline");
            See("^No server");
            PlayCards();
        }

        public void TheArenaSamplePlaysOnlineAndThenOffline()
        {
            ServeGame("sdk/unity/Samples~/Snowball/snowball");
            Play(typeof(SnowballSample));
            MoveAndBeHit();
            Press("^Play offline");
            See("^No server");
            MoveAndBeHit();
        }

        public void TheStrategySamplePlaysTheComputerOnAServerWithoutItsRules()
        {
            NeedOwnNetwork();
            Own(new Server(""));
            Play(typeof(SkirmishSample));
            Press("^Play the computer");
            See("The players judge");
            SelectAndMarch();
        }

        public void TheStrategySampleIsJudgedAgainstAPlayerFromTheQueue()
        {
            ServeGame("sdk/unity/Samples~/Skirmish/skirmish");
            Client rival = Guest(() => new TcpTransport("127.0.0.1"));
            Play(typeof(SkirmishSample));
            Await(rival.Queue.Join(Skirmish.Game, Skirmish.Encode(new Skirmish.Options())));
            Until(() => rival.Room?.Phase == Phase.Playing);
            Await(rival.Rooms.Ready());
            See("The server judges");
            SelectAndMarch();
            Await(rival.Rooms.Leave());
            See("^You won");
        }

        public void TheTugOfWarOfTheFrameSyncGuidePlays()
        {
            NeedOwnNetwork();
            Own(new Server(""));
            Client rival = Guest(() => new TcpTransport("127.0.0.1"));
            FrameRunner<bool> runner = FrameRunner.Of(rival, new Tug());
            runner.Started.Subscribe(_ => rival.Rooms.Ready());
            Await(rival.Queue.Join("lockstep", new Value { { "seats", 2 }, { "tick_rate", 30 } }));
            Play();
            new GameObject("tug").AddComponent<TugScreen>();
            Until(() =>
            {
                runner.Update();
                if (Shows("^Pull")) Engine.Click(PlaceOf("Pull").center);
                return Shows("^You won");
            });
        }

        public void WithoutAServerASampleCanPlayOffline()
        {
            NeedOwnNetwork();
            Play(typeof(HighCardSample));
            See("no server answers");
            Press("^Play offline");
            See("^Your turn");
        }

        private static Rect PlaceOf(string start) => Engine.Drawn.First(drawn => drawn.Key.StartsWith(start)).Value;

        private void ServeGame(string folder)
        {
            NeedOwnNetwork();
            Own(new Server(
                $"--games \"{Path.GetFullPath(folder)}\" --set queue.bots_after_ms=0 --set room.bot_delay_ms=0"));
        }

        private void PlayTable(bool isOffline)
        {
            Play();
            new GameObject("table").AddComponent<HighCardTable>().Offline = isOffline;
            for (int held = 5; held > 0; held--)
            {
                See("^Your turn");
                Press("^Play ");
                Until(() => Engine.Drawn.Count(drawn => drawn.Key.StartsWith("Play ")) == held - 1);
            }
            See("^Game over");
            See(@"^Tricks: \d to \d\. \d+ was answered with \d+");
        }

        private void PlayCards()
        {
            for (int held = 5; held > 0; held--)
            {
                See("^Your turn");
                Engine.Click(new Vector2(Ui.Width / 2 - 20, 400));
                Until(() => Engine.Drawn.Count(drawn => drawn.Value.y == 350 && drawn.Key != "") == held - 1);
            }
            See("^You (won|lost)");
        }

        private static void Drag(Vector2 from, Vector2 to)
        {
            Engine.Mouse = from;
            Engine.Raise(EventType.MouseDown);
            Engine.Mouse = to;
            Engine.Raise(EventType.MouseUp);
        }

        private void SelectAndMarch()
        {
            Press("^Select all");
            See(" 200 selected");
            Engine.Click(new Vector2(Ui.Width / 2, 276));

            // No unit starts in the middle third of the field.
            Until(() =>
            {
                Drag(new Vector2(340, 70), new Vector2(620, 480));
                Frame();
                return Shows(@" [1-9]\d* selected");
            });
            Expect(!Shows(" 200 selected"), "only the front of the army");
        }

        private void MoveAndBeHit()
        {
            See("^You: 0");
            Rect start = PlaceOf("You: ");
            KeyCode key = start.y > Ui.Height / 2 ? KeyCode.W : KeyCode.S;
            Engine.Raise(EventType.KeyDown, key);
            Until(() => Shows("^You: ") && System.Math.Abs(PlaceOf("You: ").y - start.y) > 32);
            Engine.Raise(EventType.KeyUp, key);
            See(" hit you$");
        }
    }
}
