using System.Collections.Generic;

namespace Parlor
{
    public sealed class StoredCharacter<T> : Record
    {
        public string Name;

        /// <summary>Where it is now, or null.</summary>
        public string Room;

        public T Character;

        private readonly Codec<T> _codec;

        private StoredCharacter(Codec<T> codec)
        {
            _codec = codec;
        }

        public override void Visit(ref Fields fields)
        {
            fields.Add("name", ref Name, Codecs.Text);
            fields.Add("room", ref Room, Codecs.OptionalText);
            fields.Add("character", ref Character, _codec);
        }

        internal static Codec<StoredCharacter<T>> CodecOf(Codec<T> character) =>
            Codecs.Class(() => new StoredCharacter<T>(character));
    }

    public sealed class CharacterList<T> : Record
    {
        /// <summary>Oldest first.</summary>
        public List<StoredCharacter<T>> Characters = new List<StoredCharacter<T>>();

        private readonly Codec<List<StoredCharacter<T>>> _codec;

        internal CharacterList(Codec<T> character)
        {
            _codec = Codecs.List(StoredCharacter<T>.CodecOf(character));
        }

        public override void Visit(ref Fields fields) => fields.Add("characters", ref Characters, _codec);
    }

    /// <summary>
    /// A player's characters, and the way into a world. <see cref="RoomRoutes.Leave"/> is the way out.
    /// </summary>
    public sealed class WorldRoutes
    {
        private readonly Client _client;

        internal WorldRoutes(Client client)
        {
            _client = client;
        }

        public Call<StoredCharacter<TCharacter>> CreateCharacter<TView, TControl, TEntity, TCharacter, TCreation>(
            World<TView, TControl, TEntity, TCharacter, TCreation> world, string name, TCreation options = default)
        {
            Value args = new Args
            {
                { "game", world.Name }, { "name", name }, { "options", world.Creation.ToValue(options) },
            };
            return _client.Call("character.create", args, StoredCharacter<TCharacter>.CodecOf(world.Character));
        }

        public Call<CharacterList<TCharacter>> ListCharacters<TView, TControl, TEntity, TCharacter, TCreation>(
            World<TView, TControl, TEntity, TCharacter, TCreation> world)
        {
            var result = Codecs.Class(() => new CharacterList<TCharacter>(world.Character));
            return _client.Call("character.list", new Args { { "game", world.Name } }, result);
        }

        public Call<Value> DeleteCharacter(Game world, string name) =>
            _client.Call("character.delete", new Args { { "game", world.Name }, { "name", name } });

        /// <summary>Without `room`, any instance that has a free seat.</summary>
        public Call<Entry> Enter(Game world, string character, string room = null)
        {
            Value args = new Args { { "game", world.Name }, { "character", character }, { "room", room } };
            return _client.Enter("world.enter", args, Entry.Codec, _ => null);
        }
    }
}
