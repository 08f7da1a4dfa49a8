using System.Globalization;
using System.Linq;

namespace Parlor.Local
{
    /// <summary>The routes that exist offline.</summary>
    internal sealed class LocalRoutes
    {
        private const int MaxNameCharacters = 32;

        private readonly Lobby _lobby;
        private readonly SeededRandom _random;
        private readonly Characters _characters;

        public LocalRoutes(Lobby lobby, SeededRandom random)
        {
            _lobby = lobby;
            _random = random;
            _characters = new Characters(lobby);
            Queue = new LocalQueue(lobby);
        }

        public LocalQueue Queue { get; }

        public static void Notify(LocalLink link, string route, Reader data)
        {
            switch (route)
            {
                case "room.control": RoomOf(link).TakeControl(link, data); break;
                case "room.send": RoomOf(link).Talk.Send(link, Arguments.Read(data), toSender: true); break;
                case "room.send_others": RoomOf(link).Talk.Send(link, Arguments.Read(data), toSender: false); break;
                case "room.send_to": RoomOf(link).Talk.SendTo(link, new Arguments(data)); break;
                case "room.send_unreliable": RoomOf(link).Talk.SendUnreliable(link, new Arguments(data)); break;
                default: throw Offline(route);
            }
        }

        /// <summary>Gives null for a route without a result.</summary>
        public Value Call(LocalLink link, string route, Arguments args)
        {
            switch (route)
            {
                case "auth.guest": return SignIn(Free(link), args);
                // A client asks for a token until it has one.
                case "auth.remember": return new LoginToken { Token = SignedIn(link).Who.Id };
                case "auth.token": throw new LocalRefusal("bad_credentials", "an offline guest ends with its link");
                case "game.list": return new GameList { Games = _lobby.Games.Select(game => game.Name).ToList() };
                case "room.list": return _lobby.List(args);
                case "room.create": return _lobby.Create(Free(SignedIn(link)), args);
                case "room.join": return _lobby.Join(Free(SignedIn(link)), args);
                case "room.join_or_create": return _lobby.JoinOrCreate(Free(SignedIn(link)), args);
                case "room.view": return RoomOf(link).ViewFor(link);
                case "room.mute": return RoomOf(link).Talk.Mute(link, args);
                case "queue.join": return Queue.Join(Free(SignedIn(link)), args);
                case "character.create": return _characters.Create(SignedIn(link), args);
                case "character.list": return _characters.List(SignedIn(link), args);
                case "world.enter": return _characters.Enter(Free(SignedIn(link)), args);
                default:
                    CallWithoutResult(link, route, args);
                    return null;
            }
        }

        /// <summary>A client that is closed cannot come back, so no seat is held for it.</summary>
        public void Disconnect(LocalLink link)
        {
            Queue.Remove(link);
            link.Room?.Disconnect(link);
        }

        private static LocalRefusal Offline(string route) =>
            new LocalRefusal("offline", route + " needs a server, and this client plays offline");

        private static LocalLink SignedIn(LocalLink link) =>
            link.Who != null ? link : throw new LocalRefusal("unauthenticated", "sign in first, with auth.guest");

        private static LocalRoom RoomOf(LocalLink link) =>
            link.Room ?? throw new LocalRefusal("not_in_room", "create or join a room first");

        private void CallWithoutResult(LocalLink link, string route, Arguments args)
        {
            switch (route)
            {
                case "room.act": RoomOf(link).Request(link, (room, member) => room.Act(member, args.All)); break;
                case "room.start": RoomOf(link).Request(link, (room, member) => room.Start(member)); break;
                case "room.leave": RoomOf(link).Request(link, (room, member) => room.Remove(member, "left")); break;
                case "room.add_bot": RoomOf(link).Request(link, (room, member) => room.AddBot(member, args)); break;
                case "room.ready":
                    RoomOf(link).Request(link, (room, member) => room.SetReady(member, args.Bool("ready", true)));
                    break;
                case "room.autoplay":
                    RoomOf(link).Request(link, (room, member) => room.SetAutoplay(member, args.Bool("on")));
                    break;
                case "room.kick":
                    RoomOf(link).Request(link, (room, member) => room.Kick(member, args.Text("player")));
                    break;
                case "room.chat": RoomOf(link).Talk.Chat(link, args); break;
                case "queue.leave": Queue.Leave(link); break;
                case "character.delete": _characters.Delete(SignedIn(link), args); break;
                default: throw Offline(route);
            }
        }

        private LocalLink Free(LocalLink link)
        {
            if (link.Room != null) throw LocalRefusal.AlreadyInRoom();
            if (Queue.Has(link)) throw new LocalRefusal("already_queued", "leave the queue first");
            return link;
        }

        private Player SignIn(LocalLink link, Arguments args)
        {
            string name = args.Has("name") ? args.Label("name", MaxNameCharacters) : link.Who?.Name;
            link.Who = new Player
            {
                Id = link.Who?.Id ?? _random.NextId(),
                Name = name ?? "Guest " + _random.Between(1000, 9999).ToString(CultureInfo.InvariantCulture),
                Guest = true,
            };
            return link.Who;
        }
    }
}
