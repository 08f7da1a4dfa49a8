using System;

namespace Parlor.Rules
{
    internal sealed class TypedWorldRules<TState, TView, TControl, TEntity, TCharacter, TCreation>
        : TypedTickRules<None, TState, TView, TControl>
        where TState : class, new()
        where TView : class, new()
        where TControl : struct
        where TCharacter : class, new()
        where TCreation : class, new()
    {
        private readonly WorldRules<TState, TView, TControl, TEntity, TCharacter, TCreation> _rules;
        private readonly Codec<TEntity> _entity;
        private readonly Codec<TCharacter> _character;
        private readonly Codec<TCreation> _creation;

        public TypedWorldRules(
            WorldRules<TState, TView, TControl, TEntity, TCharacter, TCreation> rules, Definition<TState> definition)
            : base(rules, definition)
        {
            _rules = rules;
            _entity = Codecs.Of<TEntity>();
            _character = Codecs.Of<TCharacter>();
            _creation = Codecs.Of<TCreation>();
        }

        public override GameSettings Settings
        {
            get
            {
                GameSettings settings = base.Settings;
                settings.IsWorld = true;
                settings.Sight = _rules.Sight;
                return settings;
            }
        }

        public override GameTypes Types
        {
            get
            {
                GameTypes types = base.Types;
                types.Entity = typeof(TEntity);
                types.Character = typeof(TCharacter);
                types.Creation = typeof(TCreation);
                return types;
            }
        }

        public override void CreateCharacter(Reader creation, Writer output)
        {
            TCreation given = _creation.ReadChecked(creation, Missing.KeepsDefault);
            _character.Write(output, _rules.Create(given) ?? _character.Blank());
        }

        public override void Enter(object state, int seat, string name, Reader character, IRoom room) =>
            _rules.Enter((TState)state, seat, name, _character.Read(character), room);

        public override void Character(object state, int seat, Writer output) =>
            _character.Write(output, _rules.CharacterOf((TState)state, seat) ?? throw ReturnedNull("CharacterOf"));

        public override void Show(object state, IUntypedScene scene) =>
            _rules.Show((TState)state, new Scene(scene, _entity));

        private sealed class Scene : IScene<TEntity>
        {
            private const int MaxCoordinate = 1000000;

            private readonly IUntypedScene _untyped;
            private readonly Codec<TEntity> _entity;

            public Scene(IUntypedScene untyped, Codec<TEntity> entity)
            {
                _untyped = untyped;
                _entity = entity;
            }

            public void Show(long id, Vec at, TEntity entity)
            {
                if (id < 0 || id > uint.MaxValue)
                {
                    throw new ArgumentOutOfRangeException(nameof(id), "an id is from 0 to 4294967295");
                }
                _entity.Write(_untyped.Show(id, InBounds(at)), entity);
            }

            public void Look(int seat, Vec from) => _untyped.Look(seat, InBounds(from));

            private static Vec InBounds(Vec point)
            {
                if (Math.Abs((long)point.X) <= MaxCoordinate && Math.Abs((long)point.Y) <= MaxCoordinate) return point;
                throw new ArgumentOutOfRangeException(nameof(point), "a coordinate is from -1000000 to 1000000");
            }
        }
    }
}
