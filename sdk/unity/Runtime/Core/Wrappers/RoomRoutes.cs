using System;

namespace Parlor
{
    /// <summary>
    /// Finding, entering and running rooms. When a call gives an <see cref="Entry"/>, <see cref="Client.Room"/> is
    /// already that room.
    /// </summary>
    public sealed partial class RoomRoutes
    {
        /// <summary>Without `room`, the server picks an id. What else is left out takes the game's default.</summary>
        public Call<Entry> Create(
            Game game, Value options = null, string room = null, long? turnMs = null, bool listed = true) =>
            Enter(
                Requests.RoomCreate(game, options: options, room: room, turnMs: turnMs, listed: listed),
                held => held.Id == room);

        public Call<Entry> JoinOrCreate(Game game, Value options = null, long? turnMs = null) =>
            Enter(Requests.RoomJoinOrCreate(game, options: options, turnMs: turnMs), held => held.IsPlaying(game));

        public Call<Entry> Join(string room) =>
            Enter(Requests.RoomJoin(room), held => held.Id == room && held.Seat != null);

        public Call<Entry> Watch(string room) => Enter(Requests.RoomJoin(room, watch: true), held => held.Id == room);

        private Call<Entry> Enter(Request<Entry> request, Func<Room, bool> isWanted) =>
            _client.Enter(request, held => isWanted(held) ? new Entry { Room = held.Id, Seat = held.Seat } : null);
    }
}
