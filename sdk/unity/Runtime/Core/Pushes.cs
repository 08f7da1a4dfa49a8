namespace Parlor
{
    internal sealed class WireRefusal : Record
    {
        internal static readonly Codec<WireRefusal> Codec = Codecs.Class(() => new WireRefusal());

        public string Code;
        public string Message;

        public override void Visit(ref Fields fields)
        {
            fields.Add("code", ref Code, Codecs.Text);
            fields.Add("message", ref Message, Codecs.Text);
        }

        internal ParlorException ToException() => new ParlorException(Code, Message);
    }

    public sealed class ChatLine : Player
    {
        internal static new readonly Codec<ChatLine> Codec = Codecs.Class(() => new ChatLine());

        /// <summary>Null for a watcher.</summary>
        public int? Seat;

        /// <summary>Another player's words: show them with rich text turned off.</summary>
        public string Text;

        public override void Visit(ref Fields fields)
        {
            base.Visit(ref fields);
            fields.Add("seat", ref Seat, Codecs.OptionalInt);
            fields.Add("text", ref Text, Codecs.Text);
        }
    }

    /// <summary>Why the client is out of a room, or out of the queue.</summary>
    public sealed class Departure : Record
    {
        internal static readonly Codec<Departure> Codec = Codecs.Class(() => new Departure());

        /// <summary>Null for the queue.</summary>
        public string Room;

        public string Reason;

        /// <summary>Set if the game's `on_enter` refused a queued player. Its code is then the reason.</summary>
        public string Message;

        public override void Visit(ref Fields fields)
        {
            fields.Add("room", ref Room, Codecs.Text);
            fields.Add("reason", ref Reason, Codecs.Text);
            fields.AddIfSet("message", ref Message, Codecs.OptionalText);
        }
    }

    /// <summary>How one of the player's matches ended.</summary>
    public sealed class EndedMatch : Record
    {
        internal static readonly Codec<EndedMatch> Codec = Codecs.Class(() => new EndedMatch());

        public string Room;
        public string Game;
        public string MatchId;

        /// <summary>The seat that the player had.</summary>
        public int Seat;

        public MatchResult Result = new MatchResult();
        public bool Rated;

        public override void Visit(ref Fields fields)
        {
            fields.Add("room", ref Room, Codecs.Text);
            fields.Add("game", ref Game, Codecs.Text);
            fields.Add("match_id", ref MatchId, Codecs.Text);
            fields.Add("seat", ref Seat, Codecs.Int);
            fields.Add("result", ref Result, MatchResult.Codec);
            fields.Add("rated", ref Rated, Codecs.Bool);
        }
    }

    /// <summary>Something that the game announced, or that a route pushed.</summary>
    public sealed class GameEvent : Record
    {
        internal static readonly Codec<GameEvent> Codec = Codecs.Class(() => new GameEvent());

        public string Name;
        public Value Data = Value.Null;

        public override void Visit(ref Fields fields)
        {
            fields.Add("name", ref Name, Codecs.Text);
            fields.Add("data", ref Data, Codecs.Any);
        }
    }

    /// <summary>What a seat sent with <see cref="RoomRoutes.Send"/>. It can be anything.</summary>
    public sealed class Signal : Record
    {
        internal static readonly Codec<Signal> Codec = Codecs.Class(() => new Signal(), packed: true);

        public int Seat;
        public Value Data = Value.Null;

        public override void Visit(ref Fields fields)
        {
            fields.Add("seat", ref Seat, Codecs.Int);
            fields.Add("data", ref Data, Codecs.Any);
        }
    }
}
