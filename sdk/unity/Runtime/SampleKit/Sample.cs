using System;
using System.Threading.Tasks;
using UnityEngine;

namespace Parlor.Samples
{
    /// <summary>
    /// What the samples share: a client that signs in as a guest, a status light, and help when it is offline.
    /// </summary>
    public abstract class Sample : MonoBehaviour
    {
        private const float NoticeSeconds = 4;

        private readonly OfflinePanel _offline = new OfflinePanel();
        private bool _asked;
        private bool _entering;
        private string _notice;
        private float _noticeUntil;

        protected Client Client { get; private set; }

        /// <summary>A game whose rules are in C#, so that the sample can offer to play with no server.</summary>
        protected virtual Game OfflineGame => null;

        /// <summary>Runs once, to subscribe and to build the scene.</summary>
        protected abstract void Begin();

        /// <summary>Fetches what drawing needs. It runs before signing in, which can bring back a seat.</summary>
        protected virtual Task Load() => Task.CompletedTask;

        /// <summary>Runs whenever the client is online, signed in and in no room.</summary>
        protected abstract Task Enter();

        /// <summary>Draws with <see cref="Ui"/>, while the client is online.</summary>
        protected abstract void Draw();

        protected static string NameOf(Player player) => Ui.MarkedName(player.Name, player.Guest);

        protected static string Outcome(MatchResult result, int seat)
        {
            if (result.IsVoid) return "Void: nobody moved";
            if (result.Winners.Count == 0) return "A draw";
            return result.Winners.Contains(seat) ? "You won" : "You lost";
        }

        protected void Notice(string text)
        {
            _notice = text;
            _noticeUntil = Time.unscaledTime + NoticeSeconds;
        }

        protected void Awake()
        {
            // Each sample has its own guest, so that none comes back to a seat in another's game.
            string server = $"{Launcher.Host}:{Launcher.TcpPort}/{Launcher.Title}";
            var options = new ClientOptions { OnError = Show, ServerName = server };
            Client = Launcher.IsLocal
                ? UnityClient.Local(OfflineGame, options)
                : UnityClient.Connect(Launcher.Host, Launcher.TcpPort, options: options);
            Client.StatusChanged.Subscribe(_ => EnterIfOutside());
            Client.RoomChanged.Subscribe(_ => EnterIfOutside());
            Client.Results.Subscribe(ended => Notice("Your last match: " + Outcome(ended.Result, ended.Seat)));
            Begin();
        }

        protected void OnGUI()
        {
            Ui.Begin();
            if (Client.Status.State == LinkState.Online)
            {
                _offline.Dispose();
                Draw();
            }
            else if (Client.Status.State != LinkState.Connecting)
            {
                _offline.Draw(Client.Status);
            }
            DrawBar();
            if (Time.unscaledTime < _noticeUntil) Ui.Banner(new Rect(0, 512, Ui.Width, 28), _notice);
        }

        protected void OnDestroy()
        {
            _offline.Dispose();
            Client.Dispose();
        }

        // A link can drop and come back during an attempt, which then needs another.
        private async void EnterIfOutside()
        {
            _asked = true;
            if (_entering) return;
            _entering = true;
            while (_asked && Client.Status.State == LinkState.Online && Client.Room == null)
            {
                _asked = false;
                try
                {
                    await Load();
                    await Client.Auth.Guest();
                    if (Client.Room == null) await Enter();
                }
                catch (Exception error)
                {
                    Show(error);
                }
            }
            _entering = false;
        }

        private void Show(Exception error)
        {
            if (error is ParlorException) Notice(error.Message);
            else Debug.LogException(error);
        }

        private string DescribeLink()
        {
            LinkQuality quality = Client.Quality;
            string text = $"Online, {Client.Clock.RoundTripMs:0} ms";
            if (Client.Room?.TickRate > 0) text += $" ±{quality.JitterMs:0}";
            if (quality.Transport == TransportKind.Tcp) return text + ", TCP";
            return text + $", UDP, {100 * quality.IncomingLoss:0}% lost";
        }

        private void DrawBar()
        {
            LinkState state = Client.Status.State;
            Color light =
                state == LinkState.Online ? Color.green : state == LinkState.Closed ? Color.red : Color.yellow;
            Ui.Fill(new Rect(0, 0, Ui.Width, 32), Ui.Panel);
            Ui.Fill(new Rect(8, 8, 16, 16), light, radius: 8);
            string text = state == LinkState.Online ? DescribeLink() : state.ToString();
            if (Launcher.IsLocal) text = "No server";
            if (Client.Identity != null) text += "   " + NameOf(Client.Identity);
            Ui.Label(new Rect(32, 4, 400, 24), text);

            string otherWay = Launcher.IsLocal ? "Play online" : "Play offline";
            if (OfflineGame != null && Ui.Button(new Rect(Ui.Width - 104, 36, 100, 24), otherWay))
            {
                Launcher.Run(Launcher.Title, !Launcher.IsLocal);
            }

            float x = Ui.Width;
            foreach (string title in Launcher.Titles)
            {
                if (title != Launcher.Title && Ui.Button(new Rect(x -= 104, 4, 100, 24), title)) Launcher.Run(title);
            }
        }
    }
}
