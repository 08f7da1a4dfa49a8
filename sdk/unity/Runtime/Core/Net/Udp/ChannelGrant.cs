namespace Parlor
{
    /// <summary>The server's answer to a request for a channel.</summary>
    internal sealed class ChannelGrant : Record
    {
        public const int IdBytes = 8;

        private static readonly Codec<ChannelGrant> Codec = Codecs.Class(() => new ChannelGrant());

        public byte[] Id;
        public byte[] ClientKey;
        public byte[] ServerKey;

        /// <summary>Null for the link's own host.</summary>
        public string Host;

        /// <summary>Null for the link's own port.</summary>
        public int? Port;

        public static ChannelGrant Read(Reader reader)
        {
            ChannelGrant grant = Codec.Read(reader);
            if (grant.Id?.Length != IdBytes || grant.ClientKey?.Length != ChaCha20.KeyBytes ||
                grant.ServerKey?.Length != ChaCha20.KeyBytes || grant.Port < 1 || grant.Port > ushort.MaxValue)
            {
                throw ParlorException.BadValue("a channel's id, keys or port are wrong");
            }
            return grant;
        }

        public override void Visit(ref Fields fields)
        {
            fields.Add("id", ref Id, Codecs.Bytes);
            fields.Add("client_key", ref ClientKey, Codecs.Bytes);
            fields.Add("server_key", ref ServerKey, Codecs.Bytes);
            fields.AddIfSet("host", ref Host, Codecs.OptionalText);
            fields.AddIfSet("port", ref Port, Codecs.OptionalInt);
        }
    }
}
