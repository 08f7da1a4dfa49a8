using System.Collections.Generic;
using System.Threading.Tasks;
using Parlor.Games;
using UnityEngine;

namespace Parlor.Samples
{
    /// <summary>A world with monsters and a shop. The server says what enters and leaves the hero's sight.</summary>
    public sealed class WorldSample : Sample
    {
        private static readonly Vector3 CameraOffset = new Vector3(0, 11, -7);

        private readonly Dictionary<long, Figure> _figures = new Dictionary<long, Figure>();
        private Scenery _scenery;
        private TickClock _clock;
        private Arpg.Tables _tables;
        private Predictor<Arpg.Character, Vec, Arpg.Control> _me;
        private long _lastTick;
        private bool _shopping;

        [RuntimeInitializeOnLoadMethod]
        private static void Offer() => Launcher.Offer<WorldSample>("World");

        protected override void Begin()
        {
            _scenery = new Scenery(transform);
            _clock = new TickClock(Client);
            Entities<Arpg.Entity> entities = Client.Entities(Arpg.Game);
            entities.Entered.Subscribe(seen => _figures[seen.Key] = new Figure(_scenery, seen.Value, Client.Room.Tick));
            entities.Changed.Subscribe(seen => _figures[seen.Key].Change(seen.Value, Client.Room.Tick, _lastTick));
            Client.Ticked.Subscribe(tick => _lastTick = tick.Number);
            entities.Left.Subscribe(gone =>
            {
                _figures[gone.Key].Remove();
                _figures.Remove(gone.Key);
            });
            Client.On(Arpg.Events.Kill, kill => Notice($"Killed a {kill.Monster}, for {kill.Gold} gold. {kill.Item}"));
        }

        protected override async Task Load()
        {
            if (_tables != null) return;
            _tables = await Arpg.AskTables(Client, new Arpg.TablesQuery());
            _me = Predictor.Of(Client, Arpg.Game, new ArpgLand(_tables.Map));
            BuildMap(_tables.Map.Rows);
        }

        protected override async Task Enter()
        {
            var stored = await Client.Worlds.ListCharacters(Arpg.Game);
            var hero = stored.Characters.Count > 0
                ? stored.Characters[0]
                : await Client.Worlds.CreateCharacter(Arpg.Game, "Hero " + Client.Identity.Id.Substring(0, 5));
            await Client.Worlds.Enter(Arpg.Game, hero.Name);
        }

        protected override void Draw()
        {
            if (Client.Room == null) return;
            Arpg.Character hero = Client.Room.View(Arpg.Game);
            Arpg.Level level = _tables.Levels[hero.Level - 1];
            foreach (Figure figure in _figures.Values) figure.DrawCaption(_scenery.Camera);
            Ui.Meter(new Rect(20, 60, 200, 14), (float)hero.Life / level.Life, Color.red);
            Ui.Meter(new Rect(20, 78, 200, 14), (float)hero.Mana / level.Mana, new Color(0.3f, 0.5f, 1));
            Ui.Label(new Rect(20, 96, 300, 44), $"Level {hero.Level}, {hero.Gold} gold\nWASD walks.");
            if (hero.Life == 0) Ui.Banner(new Rect(380, 240, 200, 40), "You will be back soon.");

            for (int index = 0; index < hero.Cooldowns.Count; index++)
            {
                Arpg.Skill skill = _tables.Skills[index];
                var place = new Rect(20 + 104 * index, 468, 100, 32);
                if (hero.Cooldowns[index] > 0) Ui.Banner(place, "...");
                else if (Ui.Button(place, skill.Name)) Client.Act(new Arpg.Cast { Skill = skill.Id });
            }
            if (Ui.Button(new Rect(840, 468, 100, 32), "Shop")) _shopping = !_shopping;
            if (_shopping) Shop.Draw(Client, _tables.Items, hero);
        }

        private void Update()
        {
            if (_me?.State == null) return;
            double seen = _clock.Read();
            var stick = new Vec(Controls.Stick.X, -Controls.Stick.Y);
            bool lives = Client.Room.View(Arpg.Game).Life > 0;
            while (_me.Due()) _me.Step(new Arpg.Control { Move = lives ? stick : default }, seen);

            // A hero's id is its seat.
            foreach (KeyValuePair<long, Figure> figure in _figures)
            {
                figure.Value.Show(figure.Key == Client.Room.Seat ? _me.Drawn.Value : figure.Value.At(seen));
            }
            Vector3 above = Figure.InMetres(_me.Drawn.Value) + CameraOffset;
            _scenery.Camera.transform.SetPositionAndRotation(above, Quaternion.Euler(57, 0, 0));
        }

        private void BuildMap(List<string> rows)
        {
            var size = new Vector3(rows[0].Length, 1, rows.Count);
            _scenery.Shape(
                PrimitiveType.Cube, new Color(0.25f, 0.42f, 0.22f), new Vector3(size.x, -1, -size.z) * 0.5f, size);
            for (int y = 0; y < rows.Count; y++)
            {
                // One block for each run of wall.
                for (int start = rows[y].IndexOf('#'), end; start >= 0; start = rows[y].IndexOf('#', end))
                {
                    for (end = start; end < rows[y].Length && rows[y][end] == '#';) end++;
                    var middle = new Vector3((start + end) / 2f, 0.5f, -y - 0.5f);
                    _scenery.Shape(
                        PrimitiveType.Cube, new Color(0.45f, 0.45f, 0.5f), middle, new Vector3(end - start, 1, 1));
                }
            }
        }
    }
}
