using System.Collections.Generic;
using Parlor.Rules;
using UnityEngine;

namespace Parlor.Samples
{
    /// <summary>
    /// A snowball fight. The folder beside this file has the rules. They run on the server, predict your own steps, and
    /// play offline.
    /// </summary>
    public sealed class SnowballSample : MatchSample
    {
        private const float PixelsInMetre = 32;

        private static readonly Vector2 Middle = new(Ui.Width / 2, 286);
        private static readonly Fixed BallRadius = (Fixed)0.15;
        private static readonly Color Snow = new(0.7f, 0.78f, 0.86f);
        private static readonly Color Pine = new(0.1f, 0.35f, 0.2f);
        private static readonly Color[] SeatColors =
            { new(0.25f, 0.5f, 1), new(1, 0.3f, 0.25f), new(1, 0.7f, 0.1f), new(0.7f, 0.35f, 0.9f) };

        private readonly Dictionary<int, Track<FixedVec2>> _tracks = new();
        private Predictor<Snowball.View, FixedVec2, Snowball.Control> _me;
        private TickClock _clock;
        private double _seen;

        protected override Game Game => Snowball.Game;

        protected override Game OfflineGame => Game;

        [RuntimeInitializeOnLoadMethod]
        private static void Offer() => Launcher.Offer<SnowballSample>("Snowball");

        protected override void Begin()
        {
            _me = Snowball.Predict(Client);
            _clock = new TickClock(Client);
            Client.Ticked.Subscribe(tick =>
            {
                foreach (Snowball.Player player in Client.Room.View(Snowball.Game).Players)
                {
                    TrackOf(player.Seat).Add(tick.Number, player.At);
                }
            });
            Client.On(Snowball.Events.Hit, hit =>
            {
                if (hit.Target == Client.Room.Seat) Notice($"{NameOf(Client.Room, hit.Thrower)} hit you");
            });
        }

        protected override void DrawMatch(Room room, int seat)
        {
            Snowball.View view = room.View(Snowball.Game);
            Ui.Backdrop(Ui.Panel);
            Ui.Label(new Rect(100, 36, 760, 24), $"{view.SecondsLeft} s. WASD moves, and the mouse aims and throws.");
            Ui.Fill(Around(FixedVec2.Zero, Snowball.Field.Corner), Snow);
            foreach (FixedVec2 tree in Snowball.Field.Trees) Disc(tree, Snowball.Field.TreeRadius, Pine);

            // You are drawn where you are predicted to be, and the others between two ticks.
            foreach (Snowball.Player player in view.Players)
            {
                bool isMe = player.Seat == seat;
                FixedVec2 at = (isMe ? _me.Drawn : TrackOf(player.Seat).At(_seen)) ?? player.At;
                Disc(at, Snowball.Field.PlayerRadius, SeatColors[player.Seat]);
                string text = $"{(isMe ? "You" : NameOf(room, player.Seat))}: {player.Points}";
                Rect above = Around(at + FixedVec2.Up, new FixedVec2(4, Fixed.Half));
                Ui.Label(above, text, Color.black, TextAnchor.MiddleCenter);
            }
            foreach (Snowball.Ball ball in view.Balls)
            {
                if (_seen >= ball.ThrownAt) Disc(ball.At((Fixed)_seen), BallRadius, Color.white);
            }
        }

        private void Update()
        {
            _seen = _clock.Read();
            while (_me.Due())
            {
                var control = new Snowball.Control
                {
                    Move = new FixedVec2(Controls.Stick.X, Controls.Stick.Y) / 100,
                    Aim = InMetres(Ui.FromScreen(Controls.Pointer)) - _me.State.Value,
                    Throw = Controls.TakeFire(),
                };
                _me.Step(control, _seen);
            }
        }

        private Track<FixedVec2> TrackOf(int seat)
        {
            if (_tracks.TryGetValue(seat, out Track<FixedVec2> track)) return track;
            return _tracks[seat] = new Track<FixedVec2>((from, to, part) => FixedVec2.Lerp(from, to, (Fixed)part));
        }

        private static void Disc(FixedVec2 at, Fixed radius, Color color) =>
            Ui.Fill(Around(at, FixedVec2.One * radius), color, (float)radius * PixelsInMetre);

        // The field's y runs upward, and the canvas's downward.
        private static Rect Around(FixedVec2 at, FixedVec2 halfSize) => new(
            Middle.x + (float)(at.X - halfSize.X) * PixelsInMetre,
            Middle.y - (float)(at.Y + halfSize.Y) * PixelsInMetre,
            (float)halfSize.X * 2 * PixelsInMetre,
            (float)halfSize.Y * 2 * PixelsInMetre);

        private static FixedVec2 InMetres(Vector2 point) =>
            new((Fixed)((point.x - Middle.x) / PixelsInMetre), (Fixed)((Middle.y - point.y) / PixelsInMetre));
    }
}
