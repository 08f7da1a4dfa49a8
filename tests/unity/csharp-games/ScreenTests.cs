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
