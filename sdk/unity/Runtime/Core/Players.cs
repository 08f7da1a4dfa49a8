using System.Collections.Generic;

namespace Parlor
{
    public class Player : Record
    {
        internal static readonly Codec<Player> Codec = Codecs.Class(() => new Player());
        internal static readonly Codec<List<Player>> ListCodec = Codecs.List(Codec);

        /// <summary>Opaque. A guest keeps it on registering.</summary>
        public string Id;

        public string Name;

        /// <summary>A guest can take any name, even an account's, so mark it wherever you show the name.</summary>
        public bool Guest;

        public override void Visit(ref Fields fields)
        {
            fields.Add("player", ref Id, Codecs.Text);
            fields.Add("name", ref Name, Codecs.Text);
            fields.Add("guest", ref Guest, Codecs.Bool);
        }
    }

    public sealed class Identity : Player
    {
        internal static new readonly Codec<Identity> Codec = Codecs.Class(() => new Identity());
        internal static readonly Codec<Identity> OptionalCodec = Codecs.Optional(Codec);
    }

    public sealed class Seat : Player
    {
        internal static new readonly Codec<Seat> Codec = Codecs.Class(() => new Seat());

        public bool Ready;

        /// <summary>False while the seat is held for a player whose link dropped.</summary>
        public bool Online;

        /// <summary>A bot's level, from 1 to 3; null for a person.</summary>
        public int? Bot;

        /// <summary>True while a bot plays for this person.</summary>
        public bool Autoplay;

        public override void Visit(ref Fields fields)
        {
            base.Visit(ref fields);
            fields.Add("ready", ref Ready, Codecs.Bool);
            fields.Add("online", ref Online, Codecs.Bool);
            fields.Add("bot", ref Bot, Codecs.OptionalInt);
            fields.Add("autoplay", ref Autoplay, Codecs.Bool);
        }
    }
}
