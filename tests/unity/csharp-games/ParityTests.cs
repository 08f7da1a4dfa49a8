using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    internal sealed class ParityTests : ParityFixture
    {
        private const int Players = 4;
        private const int LeastCalls = 300;
        private const int LeastCommands = 30;

        // A server throttles whoever has more.
        private const int MaxFailures = 10;
        private const int MaxChatLines = 5;

        private static readonly string[] Words = { "pass", "whisper", "pay", "win", "rank", "taboo", "fail" };

        private int _chatLines;

        public void RandomCallsInAPlainGame() => CallAtRandom(Plain.Game);

        public void RandomCallsWithTeamsAndLateJoins() => CallAtRandom(League.Game);

        public void RandomCallsWithBotsThatCover() => CallAtRandom(Covered.Game);

        public void RandomCallsWithLateJoinsAndBotsThatCover() => CallAtRandom(Club.Game);

        public void RandomCallsInADropInGame() => CallAtRandom(Arcade.Game);

        public void RandomCallsInAnEndlessGame() => CallAtRandom(Hall.Game);

        public void BotsTimersAndClocks()
        {
            Begin(Plain.Game, 2, botDelayMs: 1);
            Value LastLine() => Offline(0).Room.View()["log"].AsList().Last();
            Call(0, "room.join_or_create", new Value { { "game", "plain" } });
            Call(0, "room.add_bot", new Value { { "level", 3 } });
            Call(0, "room.ready");
            Call(0, "room.act", Say("pass", 1));
            UntilSame(() => LastLine().AsText() == "1 says level 3");
            Call(0, "room.act", Say("wait", 0));
            UntilSame(() => LastLine().AsText() == "timer 1");
            Equal(Call(0, "room.act", Say("pass", 4)), "bad_argument");
            Equal(Call(0, "room.act", new Value { { "do", "shout" } }), "bad_argument");
            Call(0, "room.act", Say("doom", 0));
            UntilSame(() => Offline(0).Room == null);
            Expect(Failures.Single() is DivideByZeroException);

            var quick = new Value { { "game", "plain" }, { "turn_ms", 100 } };
            Call(0, "room.join_or_create", quick);
            Call(1, "room.join_or_create", quick);
            Call(0, "room.ready");
            Call(1, "room.ready");
            UntilSame(() => Offline(0).Room.Result?.Reason == "time");
        }

        public void TheQueueFillsTeamsWithBots()
        {
            Begin(League.Game, 1);
            var options = new Value { { "min", 3 }, { "max", 4 } };
            Call(0, "queue.join", new Value { { "game", "league" }, { "options", options }, { "bots", true } });
            UntilSame(() => Offline(0).Room?.Seats.Count(seat => seat?.Bot == 2) == 3);
            Call(0, "room.leave");
        }

        public void Ticks()
        {
            Begin(Race.Game, 2);
            List<ParlorException> refused = Heard(Offline(0).Refused);
            Race.State View() => Offline(0).Room.View(Race.Game);
            void Move(int move) => OnBoth(0, client => client.Control(Race.Game, new Race.Control { Move = move }, 0));
            Call(0, "room.create", new Value { { "game", "race" }, { "room", "r" } });
            Call(1, "room.join", new Value { { "room", "r" }, { "watch", true } });
            Call(0, "room.add_bot");
            Call(0, "room.ready");
            UntilSame(() => View().Log.Count == 2);
            Move(10);
            Move(-1);
            UntilSame(() => refused.Count == 2);
            Move(4);
            UntilSame(() => View().Places[0] == 4);
            Move(6);
            UntilSame(() => Offline(1).Room.Result != null);
            Call(0, "room.ready");
            Call(0, "room.leave");
        }

        public void AWorld()
        {
            Begin(Meadow.Game, 2);
            string InSight(Client client) =>
                string.Join(",", client.Entities(Meadow.Game).Select(each => each.Value.Place).OrderBy(place => place));
            Value Named(string key, string name) => new Value { { "game", "meadow" }, { key, name } };
            string Create(int player, string name, int place)
            {
                Value args = Named("name", name);
                args["options"] = new Value { { "place", place } };
                return Call(player, "character.create", args);
            }
            AlsoCompare(InSight);
            Equal(Create(0, "Knight", 0), "bad_argument");
            Equal(Create(0, "Knight", 1001), "bad_argument");
            Create(0, "Knight", 100);
            Equal(Create(1, "knight", 181), "name_taken");
            Create(1, "Mage", 181);
            Equal(Call(0, "world.enter", Named("character", "Mage")), "no_such_character");
            Call(0, "world.enter", Named("character", "Knight"));
            Call(1, "world.enter", Named("character", "Mage"));
            Equal(Call(1, "character.delete", Named("name", "Mage")), "character_busy");
            foreach ((int move, string seen) in new[] { (-1, "100,180"), (10, "100,190"), (1, "100") })
            {
                OnBoth(1, client => client.Control(Meadow.Game, new Meadow.Control { Move = move }, 0));
                UntilSame(() => InSight(Offline(0)) == seen);
                Call(1, "room.chat", new Value { { "text", "hello" } });
            }
            Call(1, "room.leave");
            Call(0, "room.leave");
            Call(1, "character.list", new Value { { "game", "meadow" } });
            Call(1, "world.enter", Named("character", "Mage"));
            UntilSame(() => InSight(Offline(1)) == "191");
        }

        private static Value Say(string word, int seat) =>
            new Value { { "do", "say" }, { "word", word }, { "seat", seat } };

        private void CallAtRandom(Game game)
        {
            int seed = int.Parse(Environment.GetEnvironmentVariable("PARLOR_SEED") ?? "1");
            Console.WriteLine($"      {game.Name} has the seed {seed}");
            var random = new Random(seed);
            Begin(game, Players);
            int commands = 0;
            for (int call = 0; call < LeastCalls || commands < LeastCommands; call++)
            {
                Expect(call < 20 * LeastCalls, "matches to be played");
                int player = random.Next(Players);
                (string route, Value args) = Offline(player).Room == null
                    ? WayIn(game, random)
                    : CallInRoom(Offline(player).Room, random);
                if (Call(player, route, args) == "{}" && route == "room.act") commands++;
            }
        }

        private static (string, Value) WayIn(Game game, Random random)
        {
            var args = new Value { { "room", "r" } };
            if (random.Next(4) == 0) args["seat"] = random.Next(4);
            switch (random.Next(8))
            {
                case 0:
                case 1:
                    int most = random.Next(2, 5);
                    args["game"] = game.Name;
                    args["options"] = new Value { { "min", random.Next(2) * random.Next(most + 1) }, { "max", most } };
                    args["turn_ms"] = random.Next(2) * 600000;
                    return ("room.create", args);
                case 2: return ("room.list", new Value { { "game", game.Name } });
                case 3: return ("room.join", new Value { { "room", "r" }, { "watch", true } });
                default: return ("room.join", args);
            }
        }

        private (string, Value) CallInRoom(Room room, Random random)
        {
            if (room.Seat == null && random.Next(2) == 0) return ("room.leave", null);
            string someone = random.Next(2) == 0 ? "P" + random.Next(Players) : "bot:" + random.Next(4);
            string word = Words[random.Next(Words.Length - (Failures.Count < MaxFailures ? 0 : 1))];
            switch (random.Next(room.Phase == Phase.Playing ? 24 : 14))
            {
                case 0:
                case 1: return ("room.leave", null);
                case 2: return ("room.kick", new Value { { "player", someone } });
                case 3: return ("room.add_bot", new Value { { "level", random.Next(4) } });
                case 4: return ("room.autoplay", new Value { { "on", random.Next(2) == 0 } });
                case 5 when _chatLines++ < MaxChatLines: return ("room.chat", new Value { { "text", word } });
                case 6: return ("room.mute", new Value { { "player", someone }, { "muted", random.Next(2) == 0 } });
                case 7: return ("room.start", null);
                case < 13: return ("room.ready", new Value { { "ready", random.Next(8) > 0 } });
                default: return ("room.act", Say(word, random.Next(4)));
            }
        }
    }
}
