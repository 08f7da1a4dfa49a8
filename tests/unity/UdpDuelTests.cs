using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>Duels over UDP, on the real server. A watcher over TCP shows what each tick should have been.</summary>
    internal sealed class UdpDuelTests : UdpFixture
    {
        public void ADuelIsSeenRightThroughLostDoubledAndLateDatagrams()
        {
            Server server = ServeBehindRelay();
            Client ada = StartDuel(server.Connect);
            TickRecord seen = new TickRecord(ada), truth = Watched(server, ada);
            Relay.Faults = 0.15;
            Until(() => ada.Room.View(Jungle.Game).Arrows.Count > 0);
            PlayOn(30);
            Until(() => seen.Skipped > 10 && ada.Quality.IncomingLoss > 0 && ada.Quality.OutgoingLoss > 0);
            Expect(seen.Rises, $"ticks in order, through {Relay}");
            seen.ExpectSameAs(truth);
            Expect(ada.Quality.JitterMs > 0);
        }

        public void ADuelGoesOnWhileEitherDirectionIsBlockedAndReturnsToUdp()
        {
            Server server = ServeBehindRelay();
            Client ada = StartDuel(server.Connect);
            Until(() => ada.Room.View(Jungle.Game).Countdown < 2);
            TickRecord seen = new TickRecord(ada), truth = Watched(server, ada);
            List<Room> wholeViews = Heard(ada.RoomReplaced);
            foreach (bool blocksClients in new[] { true, false })
            {
                Relay.BlocksClients = blocksClients;
                Relay.BlocksServer = !blocksClients;
                Until(() => !UsesUdp(ada));
                PlayOn(15);
                Relay.BlocksClients = Relay.BlocksServer = false;
                Until(() => UsesUdp(ada));
                PlayOn(15);
            }
            Expect(seen.Rises);
            seen.ExpectSameAs(truth);
            Equal(wholeViews.Count, 0);
        }

        public void UdpFollowsANewSourcePortOnTheSameLink()
        {
            Client ada = StartDuel(ServeBehindRelay().Connect);
            List<Status> changes = Heard(ada.StatusChanged);
            Relay.ChangePorts();
            Relay.FromServer.Clear();
            Until(() => Relay.FromServer.Count > 40 && UsesUdp(ada));
            PlayOn(10);
            Equal(changes.Count, 0);
        }

        public void EachResumeGivesANewChannelWithNewKeys()
        {
            Server server = ServeBehindRelay();
            var links = new List<TappedTransport>();
            Client ada = StartDuel(() =>
            {
                links.Add(new TappedTransport(server.Connect()));
                return links.Last();
            });
            Func<int> channels = () =>
                Relay.FromServer.Select(each => BitConverter.ToInt64(each, 0)).Distinct().Count();
            Equal(channels(), 2);

            links[0].Cut();
            Until(() => channels() == 3 && UsesUdp(ada));
            PlayOn(10);

            server.Crash();
            server.Start();
            Relay.ServerPort = server.Port("udp");
            Until(() => channels() == 5 && Duelists.All(duelist => duelist.UsesUdp));
            PlayOn(10);
            List<ChannelGrant> grants = links.SelectMany(link => link.Grants()).ToList();
            IEnumerable<byte[]> keys = grants.SelectMany(grant => new[] { grant.ClientKey, grant.ServerKey });
            Equal(keys.Select(Convert.ToBase64String).Distinct().Count(), 2 * 5);
        }

        /// <summary>A real link that keeps what it receives, and that the test can end.</summary>
        private sealed class TappedTransport : ITransport, IDatagramTransport
        {
            private readonly ITransport _real;
            private readonly ScriptedServer _received = new ScriptedServer();
            private bool _isCut;

            public TappedTransport(ITransport real)
            {
                _real = real;
            }

            public ParlorException Failure => _isCut ? TcpTransport.Disconnected() : _real.Failure;

            public void Cut() => _isCut = true;

            public IEnumerable<ChannelGrant> Grants()
            {
                var frames = new FrameStream(_received);
                for (Reader message; (message = frames.Next()) != null;)
                {
                    message.ReadList();
                    if (message.ReadInt() == (int)ServerMessage.Grant) yield return ChannelGrant.Read(message);
                }
            }

            public int Send(byte[] bytes, int start, int count) => _real.Send(bytes, start, count);

            public int Receive(byte[] bytes, int start, int count)
            {
                int received = _real.Receive(bytes, start, count);
                _received.SayBytes(bytes.Skip(start).Take(received));
                return received;
            }

            public IDatagramSocket OpenDatagrams(string host, int? port) =>
                ((IDatagramTransport)_real).OpenDatagrams(host, port);

            public void KeepAlive(byte[] frame, int silenceMs)
            {
            }

            public void Dispose() => _real.Dispose();
        }
    }
}
