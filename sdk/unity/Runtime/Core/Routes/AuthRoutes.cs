namespace Parlor
{
    /// <summary>Save it in place of the password, for <see cref="AuthRoutes.LoginWithToken"/>.</summary>
    public sealed class LoginToken : Record
    {
        internal static readonly Codec<LoginToken> Codec = Codecs.Class(() => new LoginToken());

        public string Token;

        /// <summary>Milliseconds since 1970. Ignore it for a guest, whose token is renewed by use.</summary>
        public long ExpiresAt;

        public override void Visit(ref Fields fields)
        {
            fields.Add("token", ref Token, Codecs.Text);
            fields.Add("expires_at", ref ExpiresAt, Codecs.Long);
        }
    }

    /// <summary>Signing in and out. <see cref="Client.Identity"/> follows each call.</summary>
    public sealed class AuthRoutes
    {
        private readonly Client _client;
        private readonly GuestSignIn _guest;

        internal AuthRoutes(Client client, GuestSignIn guest)
        {
            _client = client;
            _guest = guest;
        }

        /// <summary>
        /// Signs in as the guest that was saved for this server, or else as a new one. A name renames it, unless it has
        /// come back to a room.
        /// </summary>
        public Call<Identity> Guest(string name = null) => _guest.SignIn(name);

        /// <summary>Also logs in. A guest stays the same player, with its history and saves.</summary>
        public Call<Identity> Register(string name, string password) =>
            SignIn("auth.register", new Args { { "name", name }, { "password", password } });

        public Call<Identity> Login(string name, string password) =>
            SignIn("auth.login", new Args { { "name", name }, { "password", password } });

        /// <summary>A guest gets the token that the client has saved, since a new one would revoke that.</summary>
        public Call<LoginToken> Remember() => _guest.Remember();

        public Call<Identity> LoginWithToken(string token) =>
            _client.Call("auth.token", new Args { { "token", token } }, Identity.Codec, identity =>
            {
                if (identity.Guest) _guest.UseToken(identity, token);
                _client.SetIdentity(identity);
            });

        /// <summary>This is the end of a guest, which has no password to come back with.</summary>
        public Call<Value> Logout(bool everywhere = false) =>
            SignOut("auth.logout", new Args { { "everywhere", everywhere } });

        public Call<Value> ChangePassword(string password, string newPassword) =>
            _client.Call(
                "auth.change_password", new Args { { "password", password }, { "new_password", newPassword } });

        public Call<Value> Delete(string password) => SignOut("auth.delete", new Args { { "password", password } });

        private Call<Identity> SignIn(string route, Value args) =>
            _client.Call(route, args, Identity.Codec, _client.SetIdentity);

        private Call<Value> SignOut(string route, Value args) =>
            _client.Call(route, args, Codecs.Any, _ =>
            {
                _guest.SignedOut(_client.Identity);
                _client.SetIdentity(null);
            });
    }
}
