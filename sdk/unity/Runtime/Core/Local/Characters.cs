using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>A character as it was when it was made, last gave a command, or last left its world.</summary>
    internal sealed class Character
    {
        public const int MaxBytes = 8 << 10;

        public LocalLink Owner;
        public string Game;
        public string Name;
        public byte[] Data;

        /// <summary>The room that it is in, or null.</summary>
        public LocalRoom Room => Owner.Room?.Data.MemberOf(Owner).Character == this ? Owner.Room : null;
    }

    /// <summary>The routes of worlds. Characters are kept in memory, for as long as the local server.</summary>
    internal sealed class Characters
    {
        private const int MaxForPlayer = 8;
        private const int MaxNameCharacters = 32;

        private readonly Lobby _lobby;
        private readonly List<Character> _all = new List<Character>();

        public Characters(Lobby lobby)
        {
            _lobby = lobby;
        }

        public Value List(LocalLink link, Arguments args) =>
            new Value { { "characters", Value.List(Owned(link, WorldOf(args)).Select(Describe).ToArray()) } };

        public Value Create(LocalLink link, Arguments args)
        {
            Game world = WorldOf(args);
            string name = args.Label("name", MaxNameCharacters).Trim();
            byte[] data = Make(world.Rules, args.Map("options"));
            if (_all.Exists(other => other.Game == world.Name && IsNamed(other, name)))
            {
                throw new LocalRefusal("name_taken", "another character has that name");
            }
            if (Owned(link, world).Count() == MaxForPlayer)
            {
                throw new LocalRefusal("too_many_characters", "a player has at most 8 characters in a game");
            }
            _all.Add(new Character { Owner = link, Game = world.Name, Name = name, Data = data });
            return Describe(_all.Last());
        }

        public void Delete(LocalLink link, Arguments args)
        {
            Character character = Find(link, WorldOf(args), args.Text("name"));
            if (character.Room != null) throw new LocalRefusal("character_busy", "that character is still in a world");
            _all.Remove(character);
        }

        public Entry Enter(LocalLink link, Arguments args)
        {
            Game world = WorldOf(args);
            Character character = Find(link, world, args.Text("character"));
            LocalRoom room = args.Has("room")
                ? _lobby.RoomOf(args)
                : _lobby.OpenRooms.FirstOrDefault(open => open.Spec.Game == world.Name && open.Data.FreeSeats > 0);
            room = room ?? _lobby.Open(_lobby.SpecOf(args));
            if (room.Spec.Game != world.Name) throw new LocalRefusal("no_such_room", "that room plays another game");
            return room.Admit(link, changer => changer.EnterWorld(link, character));
        }

        private static byte[] Make(UntypedRules rules, Value creation)
        {
            var made = new Writer();
            try
            {
                rules.CreateCharacter(creation.Encode().ToReader(), made);
            }
            catch (Exception error) when (error is RefusedException || error is ParlorException)
            {
                throw LocalRefusal.BadArgument(error.Message);
            }
            if (made.Length > Character.MaxBytes) throw new LocalRefusal("too_large", "a character is at most 8 KiB");
            return made.ToArray();
        }

        private static bool IsNamed(Character character, string name) =>
            string.Equals(character.Name, name, StringComparison.OrdinalIgnoreCase);

        private static Value Describe(Character character) =>
            new Value
            {
                { "name", character.Name },
                { "room", character.Room?.Id },
                { "character", character.Data.ToValue() },
            };

        private Game WorldOf(Arguments args)
        {
            Game game = _lobby.GameOf(args);
            if (!game.Rules.Settings.IsWorld) throw new LocalRefusal("no_characters", "that game is no world");
            return game;
        }

        private IEnumerable<Character> Owned(LocalLink link, Game world) =>
            _all.Where(character => character.Owner == link && character.Game == world.Name);

        private Character Find(LocalLink link, Game world, string name) =>
            Owned(link, world).FirstOrDefault(character => IsNamed(character, name)) ??
            throw new LocalRefusal("no_such_character", "you have no character of that name");
    }
}
