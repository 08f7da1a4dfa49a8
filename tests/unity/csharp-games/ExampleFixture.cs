using System.IO;

namespace Parlor.Tests
{
    /// <summary>Serves a copy of a game of examples/csharp, which a test can edit.</summary>
    internal abstract class ExampleFixture : Fixture
    {
        private string _copy;

        protected Server ServeExample(string game)
        {
            _copy = Directory.CreateDirectory(Path.Combine(Own(new Folder()).Path, game)).FullName;
            foreach (string file in Directory.GetFiles("examples/csharp/" + game, "*.cs"))
            {
                File.Copy(file, Path.Combine(_copy, Path.GetFileName(file)));
            }
            return Own(new Server($"--any-ports --games \"{_copy}\" --set room.bot_delay_ms=0"));
        }

        protected void Reload(Server server, string file, string before, string after)
        {
            string path = Path.Combine(_copy, file);
            string text = File.ReadAllText(path);
            Expect(text.Contains(before), $"{before} in {file}");
            File.WriteAllText(path, text.Replace(before, after));
            server.Admin("reload", new Value());
        }

        /// <summary>Kills the server, starts it again, and waits until every client has its room back.</summary>
        protected void CrashAndResume(Server server)
        {
            server.Crash();
            Until(() => Polled.TrueForAll(client => client.Status.State != LinkState.Online));
            server.Start();
            Until(() => Polled.TrueForAll(client => client.Status.State == LinkState.Online));
            foreach (Client client in Polled) Await(client.Rooms.View());
        }
    }
}
