using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>A real server whose datagrams go through a relay.</summary>
    internal abstract class UdpFixture : Fixture
    {
        protected UdpFixture()
        {
            Relay = Own(new DatagramRelay());
        }

        protected static ClientOptions Plain => new ClientOptions { CompactPatches = false };

        protected DatagramRelay Relay { get; }

        protected List<Duelist> Duelists { get; } = new List<Duelist>();

        protected static bool UsesUdp(Client client) => client.Quality.Transport == TransportKind.Udp;

        protected Server ServeBehindRelay(string flags = "", string host = "127.0.0.1")
        {
            Server server = Own(new Server($"--any-ports --set udp.address={host}:{Relay.Port} {flags}"));
            Relay.ServerPort = server.Port("udp");
            return server;
        }

        /// <summary>Gives the first of two duelists, once both use UDP.</summary>
        protected Client StartDuel(Func<ITransport> connect)
        {
            Duelists.AddRange(new[] { "Ada", "Lin" }.Select(name => new Duelist(Guest(connect, name))));
            StartMatch(Jungle.Game, Duelists[0].Client, Duelists[1].Client);
            Until(() => Duelists.All(duelist => duelist.UsesUdp));
            return Duelists[0].Client;
        }

        /// <summary>Waits until the server has applied that many more controls of each duelist.</summary>
        protected void PlayOn(int controls)
        {
            Dictionary<Duelist, long> before = Duelists.ToDictionary(each => each, each => each.Acknowledged);
            Until(() => Duelists.All(each => each.Acknowledged >= before[each] + controls));
        }

        /// <summary>What a watcher sees, with plain patches over TCP.</summary>
        protected TickRecord Watched(Server server, Client player)
        {
            Client watcher = Guest(server.Connect, "Eve", Plain);
            Await(watcher.Rooms.Watch(player.Room.Id));
            return new TickRecord(watcher);
        }

        protected override void Frame()
        {
            Relay.Poll();
            base.Frame();
            foreach (Duelist duelist in Duelists) duelist.Play();
        }
    }
}
