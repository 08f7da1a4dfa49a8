using System.Linq;

namespace Parlor.Tests
{
    /// <summary>Clients of a local server, on a clock that moves only in <see cref="Pass"/>.</summary>
    internal abstract class LocalFixture : Fixture
    {
        protected double Now { get; set; }

        protected Client Guest(LocalServer server, string name = "Ada")
        {
            Client client = Own(server.Connect(new ClientOptions { Clock = () => Now, OnError = Errors.Add }));
            Polled.Add(client);
            Await(client.Auth.Guest(name));
            return client;
        }

        protected Call<Value> Say(Client client, string word) => client.Act(new Value { { "do", word } });

        protected static string[] Log(Client client) =>
            client.Room.View()["log"].AsList().Select(line => line.AsText()).ToArray();

        protected void Pass(int ms, int frameMs = 10)
        {
            for (double end = Now + ms; Now < end;)
            {
                Now += frameMs;
                Frame();
            }
        }
    }
}
