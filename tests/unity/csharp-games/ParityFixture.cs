using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>
    /// Each player is two clients: one of the real server, and one of a local server with the same game. Both make each
    /// call, and must then come to show the same.
    /// </summary>
    internal abstract class ParityFixture : Fixture
    {
        private readonly List<Shown> _online = new List<Shown>();
        private readonly List<Shown> _offline = new List<Shown>();
        private readonly List<string> _steps = new List<string>();

        /// <summary>What the rules have thrown offline.</summary>
        protected List<Exception> Failures { get; } = new List<Exception>();

        protected Client Offline(int player) => _offline[player].Client;

        protected void Begin(Game game, int players, int botDelayMs = 60000)
        {
            string folder = Path.GetFullPath("build/csharp-games/parity/" + game.Name);
            Server real = Own(new Server(
                $"--any-ports --games \"{folder}\" --unthrottled 127.0.0.0/8 " +
                $"--set room.bot_delay_ms={botDelayMs} --set queue.bots_after_ms=0"));
            var local = new LocalServer(game) { BotDelayMs = botDelayMs };
            for (int player = 0; player < players; player++)
            {
                _online.Add(new Shown(Connect(real.Connect)));
                _offline.Add(new Shown(Own(local.Connect(new ClientOptions { OnError = Failures.Add }))));
                Polled.Add(Offline(player));
                Await(_online[player].Client.Auth.Guest("P" + player));
                Await(Offline(player).Auth.Guest("P" + player));
            }
        }

        /// <summary>Adds to what is compared.</summary>
        protected void AlsoCompare(Func<Client, string> part)
        {
            foreach (Shown shown in _online.Concat(_offline)) shown.Parts.Add(part);
        }

        /// <summary>Gives a refusal's code or the result. In `args`, "P1" stands for that player's id.</summary>
        protected string Call(int player, string route, Value args = null)
        {
            _steps.Add($"P{player} {route} {args}");
            string expected = Outcome(_online, player, route, args);
            string actual = Outcome(_offline, player, route, args);
            if (actual != expected) throw Difference(expected, actual);
            UntilSame();
            return actual;
        }

        protected void OnBoth(int player, Action<Client> act)
        {
            act(_online[player].Client);
            act(Offline(player));
        }

        /// <summary>Waits until the condition holds offline, and both sides show the same.</summary>
        protected void UntilSame(Func<bool> condition = null)
        {
            try
            {
                Until(() => condition?.Invoke() != false && Describe(_online) == Describe(_offline));
            }
            catch (TimeoutException)
            {
                string[] online = Describe(_online).Split('\n'), offline = Describe(_offline).Split('\n');
                throw Difference(string.Join("\n", online.Except(offline)), string.Join("\n", offline.Except(online)));
            }
        }

        private static string Describe(List<Shown> side) => Named(side, string.Join("\n", side));

        // Ids are random, so they give way to names.
        private static string Named(List<Shown> side, string text)
        {
            foreach (Shown shown in side) text = text.Replace(shown.Client.Identity.Id, shown.Client.Identity.Name);
            return side.SelectMany(shown => shown.RandomRooms).Aggregate(text, (all, id) => all.Replace(id, "ROOM"));
        }

        private string Outcome(List<Shown> side, int player, string route, Value args)
        {
            args = Codecs.Any.ToValue(args ?? new Value());
            Shown named = side.Find(shown => args["player"].ToString() == $"\"{shown.Client.Identity.Name}\"");
            if (named != null) args["player"] = named.Client.Identity.Id;
            Client client = side[player].Client;
            try
            {
                return Named(side, Await(route == "room.act" ? client.Act(args) : client.Call(route, args)).ToString());
            }
            catch (ParlorException refusal)
            {
                return refusal.Code;
            }
        }

        private Exception Difference(string online, string offline) =>
            new InvalidOperationException(
                $"after\n{string.Join("\n", _steps.TakeLast(20))}\nonline:\n{online}\noffline:\n{offline}");

        /// <summary>All that one client shows, and has been told.</summary>
        private sealed class Shown
        {
            private readonly List<string> _news = new List<string>();

            // A server announces the end of a match that a player has left in no fixed order with the rest.
            private readonly List<string> _results = new List<string>();

            public Shown(Client client)
            {
                Client = client;
                client.Events.Subscribe(announced => _news.Add($"{announced.Name} {announced.Data}"));
                client.Chat.Subscribe(line => _news.Add($"{(Value)line}"));
                client.Left.Subscribe(left => _news.Add($"{(Value)left}"));
                client.Unqueued.Subscribe(left => _news.Add($"unqueued {left.Reason}"));
                client.Refused.Subscribe(refusal => _news.Add(refusal.Code));
                client.Results.Subscribe(ended => _results.Add($"{ended.Seat} {(Value)ended.Result}"));
                client.RoomChanged.Subscribe(room =>
                {
                    if (room?.Id.Length >= 6) RandomRooms.Add(room.Id);
                });
            }

            public Client Client { get; }

            public HashSet<string> RandomRooms { get; } = new HashSet<string>();

            public List<Func<Client, string>> Parts { get; } = new List<Func<Client, string>>();

            public override string ToString() =>
                string.Join(" ", _news.Concat(_results).Concat(Parts.Select(part => part(Client))).Prepend(Room()));

            private string Room()
            {
                if (Client.Room == null) return "no room";
                Value room = Client.Room;
                room["match_id"] = Client.Room.MatchId != null;
                room["clocks"] = string.Join(",", Client.Room.Clocks.Select(clock => clock != null));
                room["at"] = room["tick"] = null;
                return room.ToString();
            }
        }
    }
}
