namespace Parlor
{
    /// <summary>
    /// A player's characters, and the way into a world. <see cref="RoomRoutes.Leave"/> is the way out.
    /// </summary>
    public sealed partial class WorldRoutes
    {
        public Call<StoredCharacter<TCharacter>> CreateCharacter<TView, TControl, TEntity, TCharacter, TCreation>(
            World<TView, TControl, TEntity, TCharacter, TCreation> world, string name, TCreation options = default)
        {
            var result = StoredCharacter<TCharacter>.CodecOf(world.Character);
            return _client.Call(Requests.CharacterCreate(world, name, world.Creation.ToValue(options)).ReadAs(result));
        }

        public Call<CharacterList<TCharacter>> ListCharacters<TView, TControl, TEntity, TCharacter, TCreation>(
            World<TView, TControl, TEntity, TCharacter, TCreation> world)
        {
            var result = Codecs.Class(() => new CharacterList<TCharacter>(world.Character));
            return _client.Call(Requests.CharacterList(world).ReadAs(result));
        }

        public Call<Value> DeleteCharacter(Game world, string name) =>
            _client.Call(Requests.CharacterDelete(world, name));

        /// <summary>Without `room`, any instance that has a free seat.</summary>
        public Call<Entry> Enter(Game world, string character, string room = null) =>
            _client.Enter(Requests.WorldEnter(world, character, room), _ => null);
    }
}
