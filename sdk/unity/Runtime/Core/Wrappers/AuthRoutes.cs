namespace Parlor
{
    /// <summary>Signing in and out. <see cref="Client.Identity"/> follows each call.</summary>
    public sealed partial class AuthRoutes
    {
        /// <summary>
        /// Signs in as the guest that was saved for this server, or else as a new one. A name renames it, unless it has
        /// come back to a room.
        /// </summary>
        public Call<Identity> Guest(string name = null) => _client.GuestSignIn.SignIn(name);

        /// <summary>Also logs in. A guest stays the same player, with its history and saves.</summary>
        public Call<Identity> Register(string name, string password) => SignIn(Requests.AuthRegister(name, password));

        public Call<Identity> Login(string name, string password) => SignIn(Requests.AuthLogin(name, password));

        /// <summary>
        /// Gives a token to save in place of the password, for <see cref="LoginWithToken"/>. A guest gets the token
        /// that the client has saved, since a new one would revoke that.
        /// </summary>
        public Call<LoginToken> Remember() => _client.GuestSignIn.Remember();

        public Call<Identity> LoginWithToken(string token) =>
            _client.Call(Requests.AuthToken(token).ReadAs(Identity.Codec), identity =>
            {
                if (identity.Guest) _client.GuestSignIn.UseToken(identity, token);
                _client.SetIdentity(identity);
            });

        /// <summary>This is the end of a guest, which has no password to come back with.</summary>
        public Call<Value> Logout(bool everywhere = false) => SignOut(Requests.AuthLogout(everywhere));

        public Call<Value> Delete(string password) => SignOut(Requests.AuthDelete(password));

        private Call<Identity> SignIn(Request<Player> request) =>
            _client.Call(request.ReadAs(Identity.Codec), _client.SetIdentity);

        private Call<Value> SignOut(Request<Value> request) =>
            _client.Call(request, _ =>
            {
                _client.GuestSignIn.SignedOut(_client.Identity);
                _client.SetIdentity(null);
            });
    }
}
