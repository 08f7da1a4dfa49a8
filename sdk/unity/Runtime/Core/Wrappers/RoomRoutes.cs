using System;

namespace Parlor
{
    /// <summary>
    /// Finding, entering and running rooms. When a call gives an <see cref="Entry"/>, <see cref="Client.Room"/> is
    /// already that room. `args` go to the game's `on_enter`.
    /// </summary>
    public sealed partial class RoomRoutes
    {
        /// <summary>Without `room`, the server picks an id. What else is left out takes the game's default.</summary>
        public Call<Entry> Create(
            Game game,
            Value options = null,
            string room = null,
            long? turnMs = null,
            bool listed = true,
            string password = null,
            int? seat = null,
            Value args = null,
            Value properties = null) =>
            Enter(
                Requests.RoomCreate(
                    game,
                    options: options,
                    room: room,
                    turnMs: turnMs,
                    listed: listed,
                    password: password,
                    seat: seat,
                    args: args,
                    properties: properties),
                held => held.Id == room);

        public Call<Entry> JoinOrCreate(
            Game game, Value options = null, long? turnMs = null, Value args = null, Value properties = null) =>
            Enter(
                Requests.RoomJoinOrCreate(game, options: options, turnMs: turnMs, args: args, properties: properties),
                held => held.IsPlaying(game));

        // A method with optional parameters could not be passed as a Func<string, Call<Entry>>.
        public Call<Entry> Join(string room) => Join(room, password: null);

        public Call<Entry> Join(string room, string password = null, int? seat = null, Value args = null) =>
            Enter(
                Requests.RoomJoin(room, password: password, seat: seat, args: args),
                held => held.Id == room && held.Seat != null);

        public Call<Entry> Watch(string room) => Watch(room, password: null);

        public Call<Entry> Watch(string room, string password) =>
            Enter(Requests.RoomJoin(room, watch: true, password: password), held => held.Id == room);

        private Call<Entry> Enter(Request<Entry> request, Func<Room, bool> isWanted) =>
            _client.Enter(request, held => isWanted(held) ? new Entry { Room = held.Id, Seat = held.Seat } : null);
    }
}
