using System;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>What a guest does with refusals that the real server cannot be made to give on demand.</summary>
    internal sealed class GuestRefusalTests : Fixture
    {
        private const string Ada = "{player: 'p1', name: 'Ada', guest: true}";

        private ScriptedServer _server;
        private int _answered;

        public void OnlyBadCredentialsMakesANewGuest()
        {
            SaveAda();
            Client client = Run();
            Call<Identity> signIn = client.Auth.Guest();
            client.Call("later").Then(null, _ => { });
            string[] temporary = { "unavailable", "throttled", "busy", "forgotten" };
            foreach (string code in temporary) Refuse("auth.token", code);
            Equal(Answer("auth.token", Ada)["token"].AsText(), "t1");
            Equal(Await(signIn).Id, "p1");
            Answer("later", "{}");
            client.Dispose();

            signIn = Run().Auth.Guest();
            Refuse("auth.token", "bad_credentials");
            Answer("auth.guest", "{player: 'p2', name: 'Lin', guest: true}");
            Answer("auth.remember", "{token: 't2', expires_at: 1}");
            Equal(Await(signIn).Id, "p2");
        }

        public void ANewGuestLeavesTheLastFourRefusedOnesSaved()
        {
            for (int made = 0; made < 7; made++)
            {
                Client client = Run();
                client.Auth.Guest();
                for (int tried = made - 1; tried >= Math.Max(0, made - 5); tried--)
                {
                    Equal(Refuse("auth.token", "bad_credentials")["token"].AsText(), "t" + tried);
                }
                Answer("auth.guest", $"{{player: 'p{made}', name: 'Ada', guest: true}}");
                Answer("auth.remember", $"{{token: 't{made}', expires_at: 1}}");
                client.Dispose();
            }
        }

        public void ASessionTriesARefusedTokenOnceAndNobodyTriesThatOfAGuestWhoLoggedOut()
        {
            SaveAda();
            Client client = Run();
            client.Auth.Guest();
            Refuse("auth.token", "bad_credentials");
            Answer("auth.guest", "{player: 'p2', name: 'Lin', guest: true}");
            Answer("auth.remember", "{token: 't2', expires_at: 1}");
            client.Auth.Logout();
            Answer("auth.logout", "{}");
            client.Auth.Guest().Then(null, _ => { });
            Refuse("auth.guest", "throttled");
            client.Dispose();

            Run().Auth.Guest();
            Equal(Refuse("auth.token", "bad_credentials")["token"].AsText(), "t1");
            Answer("auth.guest", Ada);
        }

        public void ASignInThatTimesOutOrIsRefusedKeepsTheToken()
        {
            SaveAda();
            Client client = Run();
            Call<Identity> signIn = client.Auth.Guest().Timeout(100).Then(null, _ => { });
            Refuse("auth.token", "unavailable");
            _server.Now += 100;
            Equal(RefusalOf(signIn), "timeout");
            signIn = client.Auth.Guest().Then(null, _ => { });
            Refuse("auth.token", "a_newer_code");
            Equal(RefusalOf(signIn), "a_newer_code");
            client.Dispose();

            Run().Auth.Guest();
            Equal(Answer("auth.token", Ada)["token"].AsText(), "t1");
        }

        public void AGuestThatGotNoTokenPlaysAndAsksUntilItHasOne()
        {
            Client client = Run();
            Call<Identity> signIn = client.Auth.Guest();
            Answer("auth.guest", Ada);
            Refuse("auth.remember", "unavailable");
            Equal(Await(signIn).Id, "p1");
            Refuse("auth.remember", "forgotten");
            Answer("auth.remember", "{token: 't3', expires_at: 1}");
            client.Dispose();

            Run().Auth.Guest();
            Equal(Answer("auth.token", Ada)["token"].AsText(), "t3");
        }

        public void ATokenGoesToNoOtherServer()
        {
            SaveAda();
            Run("other").Auth.Guest();
            Answer("auth.guest", Ada);
        }

        // Its token has long expired by the date, which means nothing for a guest.
        private void SaveAda()
        {
            Client client = Run();
            client.Auth.Guest();
            Answer("auth.guest", Ada);
            Answer("auth.remember", "{token: 't1', expires_at: 1}");
            client.Dispose();
        }

        private Client Run(string serverName = "live")
        {
            ScriptedServer server = _server = new ScriptedServer();
            _answered = 0;
            server.Say(ScriptedServer.Welcome);
            ClientOptions options = server.Options;
            options.ServerName = serverName;
            return Connect(() => server, options);
        }

        private Value Answer(string route, string result) => Reply(route, "null, " + result);

        private Value Refuse(string route, string code) => Reply(route, $"{{code: '{code}', message: 'no'}}, null");

        // Waits for the client's next call, which must be the only one, and gives its arguments.
        private Value Reply(string route, string outcome)
        {
            for (double start = _server.Now; _server.Calls().Count == _answered; _server.Now += 10)
            {
                Expect(_server.Now - start < 10000, "a call of " + route);
                Frame();
            }
            Value call = _server.Calls().Skip(_answered++).Single();
            Equal(call[2].AsText(), route);
            _server.Say($"[1, {_answered}, {call[1]}, {outcome}]");
            Frame();
            return call[3];
        }
    }
}
