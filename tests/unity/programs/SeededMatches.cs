using System;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>
    /// Lets bots play a whole local match of each example against an idle player, with the seed in the argument. After
    /// every frame it prints the bytes of the saved state.
    /// </summary>
    internal static class SeededMatches
    {
        private const int FrameMs = 20;
        private const int LongestMatchMs = 120000;

        private static void Main(string[] args)
        {
            Play(HighCard.Game, long.Parse(args[0]));
            Play(Snowball.Game, long.Parse(args[0]));
        }

        private static void Play(Game game, long seed)
        {
            double now = 0;
            var server = new LocalServer(game) { Seed = seed };
            using Client client = server.Connect(new ClientOptions { Clock = () => now });
            client.Auth.Guest("Ada");
            client.Rooms.Create(game).Then(entry =>
            {
                for (int seat = 1; seat < client.Room.Seats.Count; seat++) client.Rooms.AddBot();
                client.Rooms.Ready();
            });
            for (; client.Room?.Phase != Phase.Over; now += FrameMs)
            {
                if (now > LongestMatchMs) throw new TimeoutException(game.Name + " did not end");
                client.Poll();
                if (server.Rooms.SingleOrDefault()?.Data.State is not object state) continue;
                var saved = new Writer();
                game.Rules.Save(state, saved);
                Console.WriteLine(Convert.ToBase64String(saved.Bytes, 0, saved.Length));
            }
            Console.WriteLine($"{game.Name} ended with {client.Room.Result.Scores.Sum()} points");
        }
    }
}
