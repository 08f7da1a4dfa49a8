namespace Parlor
{
    public sealed class Ticket : Record
    {
        internal static readonly Codec<Ticket> Codec = Codecs.Class(() => new Ticket());

        /// <summary>Null without bots.</summary>
        public long? BotsAfterMs;

        public override void Visit(ref Fields fields)
        {
            fields.Add("bots_after_ms", ref BotsAfterMs, Codecs.OptionalLong);
        }
    }

    /// <summary>Matchmaking. A ticket ends with a room, with <see cref="Client.Unqueued"/>, or with the link.</summary>
    public sealed class QueueRoutes
    {
        private readonly Client _client;

        internal QueueRoutes(Client client)
        {
            _client = client;
        }

        public Call<Ticket> Join(Game game, Value options = null, long? turnMs = null, bool bots = false)
        {
            Value args = new Args
            {
                { "game", game.Name }, { "options", options }, { "turn_ms", turnMs }, { "bots", bots },
            };
            return _client.Enter("queue.join", args, Ticket.Codec, held => held.IsPlaying(game) ? new Ticket() : null);
        }

        public Call<Value> Leave() => _client.Call("queue.leave");
    }
}
