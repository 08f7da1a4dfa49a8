using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Parlor.Local
{
    /// <summary>A local server's rooms, and the ways to find and enter one.</summary>
    internal sealed class Lobby
    {
        private const int MaxIdCharacters = 32;
        private const int DefaultPage = 50;
        private const int MaxPage = 200;
        private const int MaxNamesListed = 8;

        private readonly LocalServer _server;
        private readonly SeededRandom _random;
        private readonly List<LocalRoom> _rooms = new List<LocalRoom>();

        public Lobby(LocalServer server, Game[] games, SeededRandom random)
        {
            _server = server;
            _random = random;
            Games = games;
        }

        public Game[] Games { get; }

        /// <summary>The oldest comes first.</summary>
        public IEnumerable<LocalRoom> OpenRooms => _rooms.Where(room => !room.IsClosed);

        public void Advance(long elapsedMs, bool wasPaused)
        {
            foreach (LocalRoom room in _rooms) room.Advance(elapsedMs, wasPaused);
            _rooms.RemoveAll(room => room.IsClosed);
        }

        public Game GameOf(Arguments args)
        {
            string name = args.Text("game");
            return Array.Find(Games, game => game.Name == name) ??
                throw new LocalRefusal("no_such_game", $"this local server has no game \"{name}\"");
        }

        public RoomSpec SpecOf(Arguments args, bool isForQueue = false) =>
            new RoomSpec(_server, GameOf(args), args, isForQueue);

        public LocalRoom RoomOf(Arguments args) =>
            Find(args.Text("room")) ?? throw new LocalRefusal("no_such_room", "no room has that id");

        /// <summary>The room is gone again unless someone enters it in this call.</summary>
        public LocalRoom Open(RoomSpec spec, string id = null)
        {
            while (id == null || Find(id) != null)
            {
                id = spec.Listed
                    ? _random.Between(100000, 999999).ToString(CultureInfo.InvariantCulture)
                    : _random.NextId();
            }
            var room = new LocalRoom(_server, spec, id, _random.Fork());
            _rooms.Add(room);
            return room;
        }

        public Entry Create(LocalLink link, Arguments args)
        {
            string id = args.Has("room") ? args.Label("room", MaxIdCharacters) : null;
            if (Find(id) != null) throw new LocalRefusal("room_exists", "another room has that id");
            LocalRoom room = Open(SpecOf(args), id);
            room.Data.Properties = RoomProperties.Of(args);
            room.Password = args.OptionalText("password") ?? "";
            return Enter(link, room, args);
        }

        public Entry Join(LocalLink link, Arguments args)
        {
            LocalRoom room = RoomOf(args);
            if (room.IsLocked && room.Password != args.OptionalText("password"))
            {
                throw new LocalRefusal("wrong_password", "the room has another password");
            }
            return Enter(link, room, args);
        }

        public Entry JoinOrCreate(LocalLink link, Arguments args)
        {
            RoomSpec spec = SpecOf(args);
            Value properties = RoomProperties.Of(args);
            LocalRoom found = OpenRooms.FirstOrDefault(room =>
                room.Spec.IsSameKind(spec) && room.TakesStranger(link.Who) &&
                RoomProperties.HasAll(room.Data.Properties, properties));
            return found == null ? Create(link, args) : Enter(link, found, args);
        }

        public RoomList List(Arguments args)
        {
            string game = args.OptionalText("game");
            string after = args.OptionalText("after") ?? "";
            int limit = args.OptionalInt("limit") ?? DefaultPage;
            if (limit < 1 || limit > MaxPage) throw LocalRefusal.BadArgument("limit: expected 1 to 200");
            List<RoomSummary> found = OpenRooms
                .Where(room => room.Spec.Listed && (game == null || game == room.Spec.Game))
                .Select(SummaryOf)
                .Where(room => string.CompareOrdinal(room.Room, after) > 0)
                .Where(room => RoomProperties.HasAll(room.Properties, args.Map("properties")))
                .Where(room => RoomProperties.HasAll(room.Options, args.Map("options")))
                .OrderBy(room => room.Room, StringComparer.Ordinal)
                .ToList();
            return new RoomList
            {
                Rooms = found.Take(limit).ToList(),
                Next = found.Count > limit ? found[limit - 1].Room : null,
            };
        }

        private static Entry Enter(LocalLink link, LocalRoom room, Arguments args) =>
            room.Admit(link, changer => changer.Join(link, args));

        private static RoomSummary SummaryOf(LocalRoom room)
        {
            RoomData data = room.Data;
            List<Member> first = data.Members.Where(member => member.Seat != null).Take(MaxNamesListed).ToList();
            return new RoomSummary
            {
                Room = room.Id,
                Game = room.Spec.Game,
                Options = room.Spec.Options.ToValue(),
                TurnMs = room.Spec.TurnMs,
                Phase = data.Phase,
                Players = first.ConvertAll(member => member.Who.Name),
                Guests = first.ConvertAll(member => member.Who.Guest),
                Seats = room.Spec.Seats,
                Taken = data.TakenSeats().Count,
                Watchers = data.Members.Count - data.PeopleSeated,
                Free = data.FreeSeats,
                Locked = room.IsLocked,
                Properties = data.Properties,
            };
        }

        private LocalRoom Find(string id) => OpenRooms.FirstOrDefault(room => room.Id == id);
    }
}
