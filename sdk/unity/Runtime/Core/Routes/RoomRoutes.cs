using System;

namespace Parlor
{
    /// <summary>Where a call put the client. By then, <see cref="Client.Room"/> is that room.</summary>
    public sealed class Entry : Record
    {
        internal static readonly Codec<Entry> Codec = Codecs.Class(() => new Entry());

        public string Room;

        /// <summary>Null for a watcher.</summary>
        public int? Seat;

        public override void Visit(ref Fields fields)
        {
            fields.Add("room", ref Room, Codecs.Text);
            fields.Add("seat", ref Seat, Codecs.OptionalInt);
        }

        internal static Entry Of(Room room) => new Entry { Room = room.Id, Seat = room.Seat };
    }

    /// <summary>Finding, entering and running rooms.</summary>
    public sealed class RoomRoutes
    {
        private readonly Client _client;

        internal RoomRoutes(Client client)
        {
            _client = client;
        }

        /// <summary>Without `room`, the server picks an id. What else is left out takes the game's default.</summary>
        public Call<Entry> Create(
            Game game, Value options = null, string room = null, long? turnMs = null, bool listed = true)
        {
            Value args = new Args
            {
                { "game", game.Name },
                { "options", options },
                { "room", room },
                { "turn_ms", turnMs },
                { "listed", listed },
            };
            return Enter("room.create", args, held => held.Id == room);
        }

        public Call<Entry> JoinOrCreate(Game game, Value options = null, long? turnMs = null)
        {
            Value args = new Args { { "game", game.Name }, { "options", options }, { "turn_ms", turnMs } };
            return Enter("room.join_or_create", args, held => held.IsPlaying(game));
        }

        public Call<Entry> Join(string room) =>
            Enter("room.join", new Args { { "room", room } }, held => held.Id == room && held.Seat != null);

        public Call<Entry> Watch(string room) =>
            Enter("room.join", new Args { { "room", room }, { "watch", true } }, held => held.Id == room);

        public Call<RoomList> List(Game game = null, string after = null, int? limit = null)
        {
            Value args = new Args { { "game", game?.Name }, { "after", after }, { "limit", (long?)limit } };
            return _client.Call("room.list", args, RoomList.Codec);
        }

        public Call<Value> Ready(bool ready = true) => _client.Call("room.ready", new Args { { "ready", ready } });

        public Call<Value> Leave() => _client.Call("room.leave");

        public Call<Value> AddBot(int level = 2) => _client.Call("room.add_bot", new Args { { "level", level } });

        public Call<Value> Kick(string player) => _client.Call("room.kick", new Args { { "player", player } });

        public Call<Value> Autoplay(bool on) => _client.Call("room.autoplay", new Args { { "on", on } });

        public Call<Value> Chat(string text) => _client.Call("room.chat", new Args { { "text", text } });

        public Call<Value> Mute(string player, bool muted = true) =>
            _client.Call("room.mute", new Args { { "player", player }, { "muted", muted } });

        /// <summary>Relays data to every member, the sender too. False if it was dropped for want of a link.</summary>
        public bool Send(Value data) => _client.Notify("room.send", data, Codecs.Any);

        public bool SendToOthers(Value data) => _client.Notify("room.send_others", data, Codecs.Any);

        public bool SendTo(int seat, Value data) =>
            _client.Notify("room.send_to", new Value { { "seat", seat }, { "data", data } }, Codecs.Any);

        private Call<Entry> Enter(string route, Value args, Func<Room, bool> isWanted) =>
            _client.Enter(route, args, Entry.Codec, held => isWanted(held) ? Entry.Of(held) : null);
    }
}
