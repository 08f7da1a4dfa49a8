namespace Parlor
{
    /// <summary>Matchmaking. A ticket ends with a room, with <see cref="Client.Unqueued"/>, or with the link.</summary>
    public sealed partial class QueueRoutes
    {
        public Call<Ticket> Join(Game game, Value options = null, long? turnMs = null, bool bots = false) =>
            _client.Enter(
                Requests.QueueJoin(game, options: options, turnMs: turnMs, bots: bots),
                held => held.IsPlaying(game) ? new Ticket() : null);
    }
}
