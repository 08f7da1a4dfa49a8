using Parlor.Games;
using UnityEngine;

namespace Parlor.Samples
{
    /// <summary>The shape that stands for one entity, and where that has lately been.</summary>
    internal sealed class Figure
    {
        // Something whose last change is older than this stood still. Far things are sent less often, but not this
        // rarely.
        private const int LongestGapTicks = 4;

        private readonly Transform _shape;
        private readonly Track<Vec> _track = new Track<Vec>(Vec.Blend);
        private Arpg.Entity _entity;
        private long _changedAt;

        public Figure(Scenery scenery, Arpg.Entity entity, long tick)
        {
            bool isHero = entity.Kind == Arpg.EntityKind.Hero, isShot = entity.Kind == Arpg.EntityKind.Projectile;
            _shape = scenery.Shape(
                isHero ? PrimitiveType.Capsule : PrimitiveType.Sphere,
                isHero ? Color.white : isShot ? Color.yellow : Color.red,
                InMetres(entity.At),
                Vector3.one * (isShot ? 0.3f : 0.6f));
            _changedAt = tick;
            Change(entity, tick, tick);
        }

        // The map's y runs downward.
        public static Vector3 InMetres(Vec at) => new Vector3(at.X / 100f, 0.5f, -at.Y / 100f);

        /// <summary>`before` is the last tick that came before this one. Any in between were lost.</summary>
        public void Change(Arpg.Entity entity, long tick, long before)
        {
            if (before - _changedAt >= LongestGapTicks) _track.Add(before, _entity.At);
            _track.Add(tick, entity.At);
            _entity = entity;
            _changedAt = tick;
        }

        public Vec At(double tick) => _track.At(tick).Value;

        public void Show(Vec at) => _shape.position = InMetres(at);

        public void DrawCaption(Camera camera)
        {
            if (_entity.MaxLife == 0) return;
            Vector2 top = Ui.FromScreen(camera.WorldToScreenPoint(_shape.position + new Vector3(0, 0.9f, 0)));
            string name = Ui.MarkedName(_entity.Name, _entity.Guest);
            Ui.Label(new Rect(top.x - 240, top.y - 24, 480, 24), name, anchor: TextAnchor.MiddleCenter);
            Ui.Meter(new Rect(top.x - 20, top.y, 40, 4), (float)_entity.Life / _entity.MaxLife, Color.green);
        }

        public void Remove() => Object.Destroy(_shape.gameObject);
    }
}
