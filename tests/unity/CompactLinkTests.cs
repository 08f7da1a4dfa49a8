using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>On the real server, a client with compact patches must see what one with plain patches sees.</summary>
    internal sealed class CompactLinkTests : Fixture
    {
        private const int TicksToCompare = 40;

        private static ClientOptions Plain => new ClientOptions { CompactPatches = false };

        public void ADuelLooksTheSameThroughAResume()
        {
            Server server = Serve();
            var network = new FaultyNetwork(server);
            var plainNetwork = new FaultyNetwork(server);
            Client ada = Guest(server.Connect), lin = Guest(server.Connect, "Lin");
            Client compact = Guest(network.Connect, "Compact"), plain = Guest(plainNetwork.Connect, "Plain", Plain);
            StartMatch(Jungle.Game, ada, lin);
            Watch(ada, compact, plain);
            compact.Room.View(Jungle.Game);
            ada.Ticked.Subscribe(tick => ada.Control(
                Jungle.Game,
                new Jungle.Control { Move = Vec.Direction(50 * (int)tick.Number, 100), Aim = 2048, Fire = true },
                0));
            Until(() => compact.Room.View(Jungle.Game).Arrows.Count > 0);

            long compactBytes = network.BytesCarried, plainBytes = plainNetwork.BytesCarried;
            Compare(compact, plain, ViewOf);
            Expect(network.BytesCarried - compactBytes < plainNetwork.BytesCarried - plainBytes, "fewer bytes");
            Resume(network, compact);
            Compare(compact, plain, ViewOf);
        }

        public void ALuaGameLooksTheSameThroughCommandsAResumeAndAReload()
        {
            string rules = CopyOf("tests/unity/games/swarm");
            Server server = ServeFolderOf(rules);
            var network = new FaultyNetwork(server);
            Client ada = Guest(network.Connect), plain = Guest(server.Connect, "Plain", Plain);
            Client untyped = Guest(server.Connect, "Untyped"), plainUntyped = Guest(server.Connect, "Lin", Plain);
            StartMatch(Swarm.Game, ada);
            Watch(ada, plain, untyped, plainUntyped);
            ada.Ticked.Subscribe(tick =>
            {
                if (tick.Number % 10 == 0) ada.Act(new Swarm.Feed { Honey = 1 }).Then(null, _ => { });
            });
            Action compare = () =>
            {
                Compare(ada, plain, SwarmOf);
                Compare(untyped, plainUntyped, ViewOf);
            };

            compare();
            Resume(network, ada);
            compare();
            Expect(ada.Room.View(Swarm.Game).Honey % 1000 > 0, "commands between the ticks");

            Reload(server, rules, text => text.Replace("local VERSION = 1", "local VERSION = 2"));
            Until(() => new[] { ada, plain }.All(client => client.Room.View(Swarm.Game).Name == "hive 2"));
            compare();
            Equal(untyped.Room.View()["air"].AsList().Count, 1);
            Until(() => ada.Room.View(Swarm.Game).Bees.Any(bee => (int)bee.Mood == -1));
        }

        public void ALuaWorldLooksTheSameThroughAResumeAndAReload()
        {
            string rules = CopyOf("examples/orchard");
            Server server = ServeFolderOf(rules);
            var network = new FaultyNetwork(server);
            Client ada = Guest(network.Connect), lin = Guest(server.Connect, "Lin", Plain);
            foreach (Client client in new[] { ada, lin })
            {
                Await(client.Worlds.CreateCharacter(Orchard.Game, client.Identity.Name));
                Await(client.Worlds.Enter(Orchard.Game, client.Identity.Name));
                client.Ticked.Subscribe(tick =>
                    client.Control(Orchard.Game, new Orchard.Control { X = tick.Number % 60 < 30 ? 1 : -1, Y = 0 }, 0));
            }
            Func<Client, Value> entitiesOf = client =>
            {
                var entities = new Value();
                foreach (var entity in client.Entities(Orchard.Game)) entities.Add(entity.Key.ToString(), entity.Value);
                return entities;
            };
            Action compare = () =>
            {
                Until(() => Polled.All(client => client.Entities(Orchard.Game).Count(IsPlayer) == 2));
                foreach (Value[] pair in OnTheSameTicks(ada, lin, entitiesOf))
                {
                    // Each has the other and itself in sight, but not all the same trees.
                    List<string> shared = pair[0].AsMap().Keys.Intersect(pair[1].AsMap().Keys).ToList();
                    Expect(shared.Count >= 2, "entities that both see");
                    foreach (string id in shared) Equal(pair[0][id].ToString(), pair[1][id].ToString());
                }
            };

            compare();
            Resume(network, ada);
            compare();

            // The server orders a Lua record's fields by name, so the new one moves all the others.
            List<Room> adaViews = Heard(ada.RoomReplaced), linViews = Heard(lin.RoomReplaced);
            Reload(server, rules, text => text
                .Replace("entity = { kind", "entity = { age = \"int?\", kind")
                .Replace("{ kind = \"player\",", "{ age = math.floor(x), kind = \"player\",")
                .Replace("float(0.01)", "float(0.125)")
                .Replace("return game", "function game.upgrade() end\nreturn game"));
            Until(() => adaViews.Count > 0 && linViews.Count > 0);
            compare();
            Expect(ada.Entities(Orchard.Game).All(entity => entity.Value.X * 8 % 1 == 0), "the new precision");
        }

        public void ASteadyStateAllocatesNothingInThePolls()
        {
            Server server = ServeFolderOf(CopyOf("tests/unity/games/swarm"));
            Client ada = Guest(server.Connect);
            StartMatch("swarm", ada);
            Hive hive = ada.Room.View(new Game<Hive>("swarm", Codecs.Class(() => new Hive())));

            // By then each list has been at its longest, and a ping has been answered.
            long warmAt = ada.Room.Tick + 150, bytes = 0;
            Until(() => ada.Room.Tick >= warmAt);
            Polled.Clear();
            Until(() =>
            {
                long before = GC.GetAllocatedBytesForCurrentThread();
                ada.Poll();
                bytes += GC.GetAllocatedBytesForCurrentThread() - before;
                return ada.Room.Tick >= warmAt + 60;
            });
            Equal(hive.Honey, 3000000000 * (long)hive.Cells[0]);
            Equal(bytes, 0);
        }

        private static bool IsPlayer(KeyValuePair<long, Orchard.Entity> entity) =>
            entity.Value.Kind == Orchard.Kind.Player;

        private static Value ViewOf(Client client) => client.Room.View();

        /// <summary>A choice that this build lacks cannot be written, so it is shown by its number.</summary>
        private static Value SwarmOf(Client client)
        {
            Swarm.View view = client.Room.View(Swarm.Game);
            Func<Swarm.Bee, Value> shown = bee =>
                bee == null ? Value.Null : Value.List(bee.X, bee.Speed, (int)bee.Mood, (long?)bee.Target);
            return Value.List(
                Value.List(view.Bees.Select(shown).ToArray()), shown(view.Queen), string.Join(",", view.Cells),
                view.Honey, view.IsDay, view.Name, view.Retired);
        }

        private static void Reload(Server server, string rules, Func<string, string> edit)
        {
            File.WriteAllText(rules, edit(File.ReadAllText(rules)));
            server.Admin("reload", new Value());
        }

        /// <summary>Gives the path of the copy's game.lua.</summary>
        private string CopyOf(string game)
        {
            string copy = Path.Combine(Own(new Folder()).Path, Path.GetFileName(game));
            Directory.CreateDirectory(copy);
            foreach (FileInfo file in new DirectoryInfo(game).GetFiles()) file.CopyTo(Path.Combine(copy, file.Name));
            return Path.Combine(copy, "game.lua");
        }

        private Server ServeFolderOf(string rules) =>
            Own(new Server($"--any-ports --games \"{Path.GetDirectoryName(rules)}\""));

        private void Watch(Client player, params Client[] watchers)
        {
            foreach (Client watcher in watchers) Await(watcher.Rooms.Watch(player.Room.Id));
        }

        private void Resume(FaultyNetwork network, Client client)
        {
            int links = network.Links;
            network.Cut(after: 100);
            Until(() => network.Links > links && client.Status.State == LinkState.Online);
        }

        private void Compare(Client compact, Client plain, Func<Client, Value> shown)
        {
            List<Value[]> pairs = OnTheSameTicks(compact, plain, shown);
            foreach (Value[] pair in pairs) Equal(pair[0].ToString(), pair[1].ToString());
            Expect(pairs.Select(pair => pair[0].ToString()).Distinct().Count() > 1, "a view that changes");
        }

        private List<Value[]> OnTheSameTicks(Client first, Client second, Func<Client, Value> shown)
        {
            Dictionary<long, Value> firsts = new Dictionary<long, Value>(), seconds = new Dictionary<long, Value>();
            using (first.Ticked.Subscribe(tick => firsts[tick.Number] = shown(first)))
            using (second.Ticked.Subscribe(tick => seconds[tick.Number] = shown(second)))
            {
                Until(() => firsts.Keys.Count(seconds.ContainsKey) >= TicksToCompare);
            }
            return firsts.Keys.Intersect(seconds.Keys).Select(tick => new[] { firsts[tick], seconds[tick] }).ToList();
        }

        /// <summary>A build that knows only a few fields, none of which holds an object that comes and goes.</summary>
        private sealed class Hive : Record
        {
            public List<int?> Cells;
            public long Honey;

            public override void Visit(ref Fields fields)
            {
                fields.Add("cells", ref Cells, Swarm.Wire.ListOfOptionalInt);
                fields.Add("honey", ref Honey, Codecs.Long);
            }
        }
    }
}
