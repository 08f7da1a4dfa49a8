namespace Parlor
{
    /// <summary>Matchmaking. A ticket ends with a room, with <see cref="Client.Unqueued"/>, or with the link.</summary>
    public sealed partial class QueueRoutes
    {
        /// <summary>`args` go to the game's `on_enter` when the match is made.</summary>
        public Call<Ticket> Join(
            Game game, Value options = null, long? turnMs = null, bool bots = false, Value args = null) =>
            _client.Enter(
                Requests.QueueJoin(game, options: options, turnMs: turnMs, bots: bots, args: args),
                held => held.IsPlaying(game) ? new Ticket() : null);
    }
}
