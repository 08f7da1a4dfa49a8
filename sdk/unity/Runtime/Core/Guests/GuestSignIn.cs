using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>Keeps a client the same guest: it gets a token for each new one, and signs in with it later.</summary>
    internal sealed class GuestSignIn : IDisposable
    {
        private const double FirstRetryMs = 250;
        private const double LongestRetryMs = 5000;

        private readonly Client _client;
        private readonly GuestSlot _slot;
        private readonly ClientOptions _options;

        // The guest that the client has a token for. It stays while an account is logged in.
        private SavedGuest _guest;

        // The last session was a guest's, so the next one is too.
        private bool _returns;
        private double _askForTokenAt;

        public GuestSignIn(Client client, GuestSlot slot, ClientOptions options)
        {
            _client = client;
            _slot = slot;
            _options = options;
        }

        private bool IsGuest => _client.Identity?.Guest == true;

        private bool LacksToken => IsGuest && _guest?.Player != _client.Identity.Id;

        public Call<Identity> SignIn(string name) =>
            _client.CallInSteps<Identity>("auth.guest", succeed => SignInSteps(name, succeed));

        public Call<LoginToken> Remember() => _client.CallInSteps<LoginToken>("auth.remember", RememberSteps);

        /// <summary>A guest lacks a token if the server failed to give one, or if an earlier run signed in.</summary>
        public void Poll()
        {
            if (!LacksToken || _client.HasSteps || _client.Status.State != LinkState.Online) return;
            if (_options.Clock() < _askForTokenAt) return;
            _askForTokenAt = _options.Clock() + LongestRetryMs;
            _client.CallInSteps<Value>("auth.remember", _ => GetToken()).Then(null, _ => { });
        }

        public void SessionBegan()
        {
            if (!_returns) return;
            _client.CallInSteps<Value>("auth.token", _ => ComeBack())
                .Timeout(double.PositiveInfinity)
                .Then(null, ReportRefusal);
        }

        public void SignedIn(Identity identity)
        {
            _returns = identity.Guest;
            if (identity.Id != _guest?.Player) return;
            if (identity.Guest) Keep(identity, _guest.Login);
            else Forget();
        }

        public void SignedOut(Identity identity)
        {
            _returns = false;
            if (_guest != null && identity?.Id == _guest.Player) Forget();
        }

        /// <summary>The game signed a guest in with a token that it keeps itself.</summary>
        public void UseToken(Identity identity, string token) => Keep(identity, new LoginToken { Token = token });

        public void Dispose() => _slot.Dispose();

        private static bool IsTemporary(string code) =>
            code == "unavailable" || code == "throttled" || code == "busy" || code == "forgotten";

        private static int RankForSignIn(SavedGuest guest, string name) =>
            guest == null ? 2 : guest.Name == name ? 0 : 1;

        private static int RankForSaving(SavedGuest guest, string player) =>
            guest == null ? 1 : guest.Player == player ? 0 : 2;

        private IEnumerable<Call> SignInSteps(string name, Action<Identity> succeed)
        {
            if (_client.Identity == null)
            {
                while (!_slot.Take(guest => RankForSignIn(guest, name))) yield return null;
                _guest = _guest ?? _slot.Load();
                foreach (Call step in ComeBack()) yield return step;
            }
            // The server renames nobody in a room, and the seat matters more than the name.
            bool renames = name != null && name != _client.Identity?.Name && _client.Room?.Regained != true;
            if (!IsGuest || renames)
            {
                Value args = new Args { { "name", name } };
                Call<Identity> signIn = _client.Step("auth.guest", args, Identity.Codec, _client.SetIdentity);
                yield return signIn;
                if (signIn.Error != null) throw signIn.Error;
            }
            foreach (Call step in GetToken()) yield return step;
            succeed(_client.Identity);
        }

        private IEnumerable<Call> RememberSteps(Action<LoginToken> succeed)
        {
            if (IsGuest && !LacksToken)
            {
                succeed(new LoginToken { Token = _guest.Login.Token, ExpiresAt = _guest.Login.ExpiresAt });
                yield break;
            }
            foreach (Call step in TakeSlotForSaving()) yield return step;
            Call<LoginToken> remember = AskForToken();
            yield return remember;
            succeed(remember.Result);
        }

        // It leaves the client signed out only if there is no guest to come back as.
        private IEnumerable<Call> ComeBack()
        {
            double pauseMs = FirstRetryMs;
            while (_guest != null && _client.Identity == null)
            {
                Value args = new Args { { "token", _guest.Login.Token } };
                Call<Identity> signIn = _client.Step("auth.token", args, Identity.Codec, _client.SetIdentity);
                yield return signIn;
                if (signIn.Error == null) break;
                if (signIn.Error.Code == "bad_credentials") Forget();
                else if (!IsTemporary(signIn.Error.Code)) throw signIn.Error;

                double retryAt = _options.Clock() + pauseMs;
                while (_guest != null && _client.Identity == null && _options.Clock() < retryAt) yield return null;
                pauseMs = Math.Min(2 * pauseMs, LongestRetryMs);
            }
            if (_client.Room != null) _client.Room.Regained = true;
        }

        // A failure here fails nothing else: the guest can play, and a later poll asks again.
        private IEnumerable<Call> GetToken()
        {
            foreach (Call step in TakeSlotForSaving()) yield return step;
            if (!LacksToken) yield break;
            SavedGuest saved = _slot.Find(_client.Identity.Id);
            if (saved != null) _guest = saved;
            else yield return AskForToken();
        }

        private IEnumerable<Call> TakeSlotForSaving()
        {
            while (LacksToken && !_slot.Take(guest => RankForSaving(guest, _client.Identity.Id))) yield return null;
        }

        private Call<LoginToken> AskForToken() =>
            _client.Step("auth.remember", null, LoginToken.Codec, login =>
            {
                if (IsGuest) Keep(_client.Identity, login);
            });

        // The end of a session is no refusal: the next one tries again, or the client has closed and said why.
        private void ReportRefusal(ParlorException error)
        {
            if (error.Code == "session_lost" || _client.Status.State == LinkState.Closed) return;
            _options.Report(
                new ParlorException(error.Code, $"auth.token failed with {error.Code}: {error.Message}"));
        }

        private void Keep(Identity identity, LoginToken login)
        {
            _guest = new SavedGuest { Player = identity.Id, Name = identity.Name, Login = login };
            _slot.Save(_guest);
        }

        private void Forget()
        {
            _slot.Delete(_guest.Player);
            _guest = null;
        }
    }
}
