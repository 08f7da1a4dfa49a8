using System;

namespace Parlor
{
    /// <summary>What it takes to come back as a guest.</summary>
    internal sealed class SavedGuest : Record
    {
        private static readonly Codec<SavedGuest> Codec = Codecs.Class(() => new SavedGuest());

        public string Player;
        public string Name;
        public LoginToken Login;

        /// <summary>Null if the text is missing or damaged.</summary>
        public static SavedGuest Parse(string text)
        {
            if (text == null) return null;
            try
            {
                byte[] bytes = Convert.FromBase64String(text);
                SavedGuest guest = Codec.Read(new Reader().Open(bytes, 0, bytes.Length));
                return guest.Player != null && guest.Login?.Token != null ? guest : null;
            }
            catch (Exception error) when (error is FormatException || error is ParlorException)
            {
                return null;
            }
        }

        public string ToText()
        {
            var writer = new Writer();
            Codec.Write(writer, this);
            return Convert.ToBase64String(writer.Bytes, 0, writer.Length);
        }

        public override void Visit(ref Fields fields)
        {
            fields.Add("player", ref Player, Codecs.Text);
            fields.Add("name", ref Name, Codecs.Text);
            fields.Add("login", ref Login, LoginToken.Codec);
        }
    }
}
