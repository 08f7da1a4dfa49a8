using System;
using System.Collections.Generic;
using System.Linq;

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

        // The tokens that this session's database does not know.
        private readonly HashSet<string> _deadTokens = new HashSet<string>();

        // The guest that the client has a token for. It stays while an account is logged in.
        private SavedGuest _guest;

        // The slot has these too, but a client may have no slot. The latest comes first.
        private List<SavedGuest> _refused = new List<SavedGuest>();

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
            _deadTokens.Clear();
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

        private static int RankForSignIn(List<SavedGuest> guests, string name)
        {
            SavedGuest named = guests.Find(guest => guest.Name == name);
            if (named != null) return named.Refused ? 1 : 0;
            return guests.Count > 0 ? 2 : 3;
        }

        private static int RankForSaving(List<SavedGuest> guests, string player) =>
            guests.Any(guest => guest.Player == player) ? 0 : guests.All(guest => guest.Refused) ? 1 : 2;

        private IEnumerable<Call> SignInSteps(string name, Action<Identity> succeed)
        {
            if (_client.Identity == null)
            {
                while (!_slot.Take(guests => RankForSignIn(guests, name))) yield return null;
                foreach (Call step in ComeBack()) yield return step;
            }
            // The server renames nobody in a room, and the seat matters more than the name.
            bool renames = name != null && name != _client.Identity?.Name && _client.Room?.Regained != true;
            if (!IsGuest || renames)
            {
                Call<Identity> signIn = SignInStep(Requests.AuthGuest(name));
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
            while (_client.Identity == null)
            {
                _guest = _guest ?? NextToTry();
                if (_guest == null) break;
                Call<Identity> signIn = SignInStep(Requests.AuthToken(_guest.Login.Token));
                yield return signIn;
                if (signIn.Error == null) break;
                if (signIn.Error.Code == "bad_credentials")
                {
                    NoteRefusal();
                    continue;
                }
                if (!IsTemporary(signIn.Error.Code)) throw signIn.Error;

                double retryAt = _options.Clock() + pauseMs;
                while (_client.Identity == null && _options.Clock() < retryAt) yield return null;
                pauseMs = Math.Min(2 * pauseMs, LongestRetryMs);
            }
            if (_client.Room != null) _client.Room.Regained = true;
        }

        private Call<Identity> SignInStep(Request<Player> request) =>
            _client.Step(request.ReadAs(Identity.Codec), _client.SetIdentity);

        private SavedGuest NextToTry() =>
            _slot.Load().Concat(_refused).FirstOrDefault(guest => !_deadTokens.Contains(guest.Login.Token));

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
            while (LacksToken && !_slot.Take(guests => RankForSaving(guests, _client.Identity.Id))) yield return null;
        }

        private Call<LoginToken> AskForToken() =>
            _client.Step(Requests.AuthRemember(), login =>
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
            _refused = _refused.Where(guest => guest.Player != identity.Id).Take(SavedGuest.RefusedKept).ToList();
            _slot.Save(_guest);
        }

        // The guest stays saved, because the database that knows it may come back.
        private void NoteRefusal()
        {
            _deadTokens.Add(_guest.Login.Token);
            if (_refused.All(guest => guest.Player != _guest.Player)) _refused.Insert(0, _guest);
            _slot.NoteRefusal(_guest.Player);
            _guest = null;
        }

        private void Forget()
        {
            _slot.Delete(_guest.Player);
            _guest = null;
        }
    }
}
