using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor
{
    /// <summary>What it takes to come back as a guest.</summary>
    internal sealed class SavedGuest : Record
    {
        // Each is tried before a new guest is made, and each try counts against the logins of the address.
        public const int RefusedKept = 4;

        private static readonly Codec<List<SavedGuest>> ListCodec = Codecs.List(Codecs.Class(() => new SavedGuest()));

        public string Player;
        public string Name;
        public LoginToken Login;

        /// <summary>The server did not know the token. Another database may have been at its address.</summary>
        public bool Refused;

        /// <summary>Empty if the text is missing or damaged.</summary>
        public static List<SavedGuest> Parse(string text)
        {
            if (text == null) return new List<SavedGuest>();
            try
            {
                byte[] bytes = Convert.FromBase64String(text);
                List<SavedGuest> guests = ListCodec.Read(new Reader().Open(bytes, 0, bytes.Length));
                return guests.FindAll(guest => guest.Player != null && !string.IsNullOrEmpty(guest.Login?.Token));
            }
            catch (Exception error) when (error is FormatException || error is ParlorException)
            {
                return new List<SavedGuest>();
            }
        }

        public static string ToText(IEnumerable<SavedGuest> guests)
        {
            var writer = new Writer();
            ListCodec.Write(writer, guests.ToList());
            return Convert.ToBase64String(writer.Bytes, 0, writer.Length);
        }

        public override void Visit(ref Fields fields)
        {
            fields.Add("player", ref Player, Codecs.Text);
            fields.Add("name", ref Name, Codecs.Text);
            fields.Add("login", ref Login, Wire.LoginToken);
            fields.Add("refused", ref Refused, Codecs.Bool);
        }
    }
}
