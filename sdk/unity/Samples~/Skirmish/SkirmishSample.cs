using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using Parlor.Rules;
using UnityEngine;

namespace Parlor.Samples
{
    /// <summary>
    /// A strategy game with 400 units, by frame sync. The folder beside this file has the rules. Any server can run the
    /// match in a `lockstep` room, and one that has that folder also judges it.
    /// </summary>
    public sealed class SkirmishSample : Sample
    {
        private const float PixelsInMetre = 16;
        private const float UnitPixels = 9;
        private const float LeastDragPixels = 6;

        private static readonly Rect Ground =
            new(32, 68, Skirmish.Field.Width * PixelsInMetre, Skirmish.Field.Height * PixelsInMetre);

        private static readonly Color Grass = new(0.2f, 0.3f, 0.18f);
        private static readonly Color Box = new(1, 1, 1, 0.2f);
        private static readonly Color[] SideColors = { new(0.3f, 0.55f, 1), new(1, 0.35f, 0.25f) };

        private readonly RulesSimulation<Skirmish.State, Skirmish.Order> _game = RulesSimulation.Of(Skirmish.Game);

        // The units before and after the last frame. They are drawn between the two.
        private Skirmish.Unit[] _before = new Skirmish.Unit[2 * Skirmish.ArmySize];
        private Skirmish.Unit[] _after = new Skirmish.Unit[2 * Skirmish.ArmySize];

        // Only this client knows what is selected, so it is no part of the state.
        private readonly SortedSet<int> _selected = new();
        private FrameRunner<Skirmish.Order> _runner;
        private Vector2? _dragStart;
        private bool _attacks = true;
        private bool _isJudged;

        [RuntimeInitializeOnLoadMethod]
        private static void Offer() => Launcher.Offer<SkirmishSample>("Skirmish");

        private Game Game => _isJudged ? Skirmish.Game : "lockstep";

        protected override void Begin()
        {
            _runner = FrameRunner.Of(Client, _game);
            _runner.Started.Subscribe(_ =>
            {
                // The click that led to this match must not begin a drag.
                Controls.TakeFire();
                _selected.Clear();
                _game.State.Units.CopyTo(_before, 0);
                _game.State.Units.CopyTo(_after, 0);

                // A match from the queue waits until every player has loaded it.
                if (Client.Room.Phase == Phase.Playing && Client.Room.Seat != null) Client.Rooms.Ready();
            });
            _runner.Stepped.Subscribe(_ =>
            {
                (_before, _after) = (_after, _before);
                _game.State.Units.CopyTo(_after, 0);
            });
            _runner.Diverged.Subscribe(found => Notice($"The players' games differ at frame {found.Frame}"));
        }

        protected override async Task Load() =>
            _isJudged = (await Client.Games.List()).Games.Contains(Skirmish.Game.Name);

        protected override async Task Enter() => await Client.Queue.Join(Game, OptionsFor(players: 2));

        protected override void Draw()
        {
            Room room = Client.Room;
            if (room?.Seat is not int seat || !_runner.HasMatch)
            {
                Ui.Banner(new Rect(280, 200, 400, 60), "Looking for another player.");
                if (room == null && Ui.Button(new Rect(380, 272, 200, 32), "Play the computer now")) PlayComputer();
                return;
            }
            Ui.Backdrop(Ui.Panel);
            if (_runner.IsCatchingUp)
            {
                Ui.Banner(new Rect(280, 200, 400, 60), $"Catching up: {_runner.Behind} frames to go");
                return;
            }
            DrawField(seat);
            DrawBar(room, seat);
            if (Event.current.type == EventType.Repaint) FollowPointer(seat);
        }

        private void Update() => _runner.Update();

        private Value OptionsFor(int players)
        {
            Value options = Skirmish.Encode(new Skirmish.Options { Players = players });
            return _isJudged ? options : Skirmish.Game.LockstepOptions(options);
        }

        // Calls run in the order made, so one need not wait for the other.
        private void PlayComputer()
        {
            Client.Queue.Leave();
            Client.Rooms.Create(Game, OptionsFor(players: 1), listed: false);
            Client.Rooms.Ready();
        }

        private void DrawField(int seat)
        {
            Ui.Fill(Ground, Grass);
            for (int side = 0; side < 2; side++)
            {
                float size = 2 * (float)Skirmish.Field.CastleRadius * PixelsInMetre;
                Rect castle = Square(OnCanvas(Skirmish.Field.Castle(side)), size);
                Ui.Fill(castle, Shaded(SideColors[side], 0.6f), radius: 12);
                Ui.Label(castle, $"{_game.State.Castles[side]}", anchor: TextAnchor.MiddleCenter);
            }
            for (int index = 0; index < _after.Length; index++)
            {
                int side = Skirmish.SideOf(index);
                if (_after[index].Health == 0)
                {
                    if (side == seat) _selected.Remove(index % Skirmish.ArmySize);
                    continue;
                }
                Vector2 at = PlaceOf(index);
                bool isSelected = side == seat && _selected.Contains(index % Skirmish.ArmySize);
                if (isSelected) Ui.Fill(Square(at, UnitPixels + 3), Color.white, UnitPixels);
                float health = (float)_after[index].Health / Skirmish.UnitHealth;
                Ui.Fill(Square(at, UnitPixels), Shaded(SideColors[side], 0.5f + health / 2), UnitPixels);
            }
        }

        private void DrawBar(Room room, int seat)
        {
            int seconds = _game.State.FramesLeft / room.TickRate;
            Ui.Label(
                new Rect(32, 38, 896, 24),
                $"You are {(seat == 0 ? "blue" : "red")}. {_selected.Count} selected. {seconds} s left. " +
                $"Drag to select, and click to send. {(_isJudged ? "The server judges." : "The players judge.")}");
            if (Ui.Button(new Rect(32, 487, 120, 24), "Select all")) Select(seat, Ground);
            string order = _attacks ? "Order: attack" : "Order: move";
            if (Ui.Button(new Rect(160, 487, 160, 24), order)) _attacks = !_attacks;
            if (room.Phase != Phase.Over) return;

            string outcome = room.Result.Reason == "computer" ? "You lost" : Outcome(room.Result, seat);
            Ui.Banner(new Rect(380, 200, 200, 40), outcome);
            if (Ui.Button(new Rect(380, 248, 200, 32), "Play again")) Client.Rooms.Leave();
        }

        private void FollowPointer(int seat)
        {
            Vector2 pointer = Ui.FromScreen(Controls.Pointer);
            bool isDown = Controls.TakeFire();
            if (isDown) _dragStart ??= pointer;
            if (_dragStart is not Vector2 start) return;
            if (!isDown) _dragStart = null;
            if (!Ground.Contains(start)) return;

            var box = new Rect(
                Math.Min(start.x, pointer.x),
                Math.Min(start.y, pointer.y),
                Math.Abs(start.x - pointer.x),
                Math.Abs(start.y - pointer.y));
            if (isDown) Ui.Fill(box, Box);
            else if (box.width + box.height >= LeastDragPixels) Select(seat, box);
            else if (_selected.Count > 0) SendTo(pointer);
        }

        private void Select(int seat, Rect box)
        {
            _selected.Clear();
            for (int unit = 0; unit < Skirmish.ArmySize; unit++)
            {
                int index = seat * Skirmish.ArmySize + unit;
                if (_after[index].Health > 0 && box.Contains(PlaceOf(index))) _selected.Add(unit);
            }
        }

        // Floats are safe here, because every client gets the same order from the server.
        private void SendTo(Vector2 point)
        {
            var goal = new FixedVec2(
                (Fixed)((point.x - Ground.x) / PixelsInMetre),
                (Fixed)((Ground.y + Ground.height - point.y) / PixelsInMetre));
            _runner.Send(new Skirmish.Order { Units = new List<int>(_selected), Goal = goal, Attack = _attacks });
        }

        private Vector2 PlaceOf(int index)
        {
            FixedVec2 from = _before[index].Health > 0 ? _before[index].At : _after[index].At;
            return OnCanvas(FixedVec2.Lerp(from, _after[index].At, (Fixed)_runner.Fraction));
        }

        // The field's y runs upward, and the canvas's downward.
        private static Vector2 OnCanvas(FixedVec2 at) =>
            new(Ground.x + (float)at.X * PixelsInMetre, Ground.y + Ground.height - (float)at.Y * PixelsInMetre);

        private static Rect Square(Vector2 middle, float size) =>
            new(middle.x - size / 2, middle.y - size / 2, size, size);

        private static Color Shaded(Color color, float light) => new(color.r * light, color.g * light, color.b * light);
    }
}
