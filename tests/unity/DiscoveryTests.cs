using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Text;

namespace Parlor.Tests
{
    /// <summary>These use the default port, as the samples do, so they take turns with those.</summary>
    internal sealed class DiscoveryTests : UnityFixture
    {
        public void ABroadcastFindsServersOnAnotherHostAndOnThisOneOnceEach()
        {
            NeedOwnNetwork();
            Server far = ServeBehind("near", "192.0.2");
            Shell.Run("ip route add default dev near");
            Server near = Own(new Server("--lan --set ports.tcp=0"));

            LanFinder finder = Own(new LanFinder());
            UntilFound(finder, 2);
            LanServer found = finder.Servers.Single(server => server.Host == "192.0.2.2");
            Equal(found.Name, Dns.GetHostName());
            Equal(found.HttpPort, 7420);
            Equal(Guest(() => new TcpTransport(found.Host, found.TcpPort)).Identity.Name, "Ada");

            far.Crash();
            UntilFound(finder, 1);
            Equal(finder.Servers[0].TcpPort, near.Port("tcp"));
        }

        public void EveryInterfaceIsSearchedAlsoOneThatComesLater()
        {
            NeedOwnNetwork();
            ServeBehind("virtual", "198.51.100");
            Shell.Run("ip route add default dev virtual");
            LanFinder finder = Own(new LanFinder());
            UntilFound(finder, 1);

            ServeBehind("wifi", "203.0.113");
            Own(new Server("--lan"));
            UntilFound(finder, 3);
            string[] far = { "198.51.100.2", "203.0.113.2" };
            Sequence(far.Intersect(finder.Servers.Select(server => server.Host)), far);
            Equal(finder.Failure, null);
        }

        public void TheCauseOfAFailureIsReportedAndShownUntilItEnds()
        {
            NeedOwnNetwork();
            LanFinder finder = Own(new LanFinder());
            UntilFailure(finder, "no_network");

            ServeBehind("wired", "192.0.2");
            UntilFailure(finder, null);
            Shell.Run("ip route del broadcast 192.0.2.255 table local");
            Shell.Run("ip route add prohibit 192.0.2.255 table local");
            try
            {
                UntilFailure(finder, "not_permitted");
                UntilFound(finder, 0);
                ServeBehind("other", "203.0.113");
                UntilFound(finder, 1);
                Play(typeof(Samples.StatusSample));
                See(@"^cannot search wired \(192\.0\.2\.255\): .+ local network");
            }
            finally
            {
                Shell.Run("ip route del prohibit 192.0.2.255 table local");
            }
            UntilFailure(finder, null);
        }

        public void AServerWithTlsIsFoundAsSuchAndJoinedOverIt()
        {
            NeedOwnNetwork();
            Server server = Own(new Server("--lan --any-ports " + Certificates.Flags("good")));
            LanFinder finder = Own(new LanFinder(server.Port("discovery"), IPAddress.Loopback));
            UntilFound(finder, 1);
            LanServer found = finder.Servers[0];
            Equal(found.Address, "tls://127.0.0.1");
            Play();
            Client client = UnityClient.Connect(found.Address, found.TcpPort, trusted: Certificates.Pem("root"));
            Equal(Await(client.Auth.Guest("Ada")).Name, "Ada");
        }

        public void TheServerAnswersOnlyProbesAndNeverWithMoreBytes()
        {
            NeedOwnNetwork();
            var beacon = new IPEndPoint(IPAddress.Loopback, Own(new Server("--lan --any-ports")).Port("discovery"));
            UdpClient ignored = Own(new UdpClient()), answered = Own(new UdpClient());
            int replyBytes = Probe(answered, beacon, "PARLOR?".PadRight(256));

            string[] datagrams = { "", "PARLOR?".PadRight(replyBytes - 1), "PARLOR!".PadRight(256), "".PadRight(9000) };
            foreach (string datagram in datagrams)
            {
                ignored.Send(Encoding.ASCII.GetBytes(datagram), datagram.Length, beacon);
            }
            Equal(Probe(answered, beacon, "PARLOR?".PadRight(replyBytes)), replyBytes);
            Equal(ignored.Available, 0);
        }

        public void TheFinderIgnoresRepliesThatItCannotUse()
        {
            UdpClient impostor = Own(new UdpClient(new IPEndPoint(IPAddress.Loopback, 0)));
            LanFinder finder = Own(new LanFinder(((IPEndPoint)impostor.Client.LocalEndPoint).Port, IPAddress.Loopback));
            finder.Poll();
            IPEndPoint asker = null;
            impostor.Receive(ref asker);
            impostor.Send(new byte[2000], 2000, asker);
            string[] unusable = { "[]", "{protocol: 2, tcp: 1}", "{protocol: 1, tcp: 70000}" };
            foreach (string json in unusable.Append("{protocol: 1, tcp: 5, extra: 0}"))
            {
                byte[] reply = Encoding.ASCII.GetBytes("PARLOR!").Concat(ScriptedServer.Encode(json)).ToArray();
                impostor.Send(reply, reply.Length, asker);
            }
            UntilFound(finder, 1);
            Equal(finder.Servers[0].TcpPort, 5);
        }

        // The server gets a network of its own. It is NETWORK.2, and this machine is NETWORK.1.
        private Server ServeBehind(string device, string network)
        {
            Server server = Own(new Server("--lan --set admin.bind=0.0.0.0", wrapper: "unshare --net"));
            // The device of an earlier test goes some time after its server.
            Until(() => !Subnet.List().Exists(subnet => subnet.Own.ToString() == network + ".1"));
            Shell.Run($"ip link add {device} type veth peer name far netns {server.ProcessId}");
            Shell.Run($"ip address add {network}.1/24 dev {device} && ip link set {device} up");
            Shell.RunBeside(server, $"ip address add {network}.2/24 dev far");
            Shell.RunBeside(server, "ip link set far up");
            return server;
        }

        private void UntilFailure(LanFinder finder, string code) =>
            Until(() =>
            {
                finder.Poll();
                return finder.Failure?.Code == code;
            });

        private int Probe(UdpClient client, IPEndPoint beacon, string probe)
        {
            client.Send(Encoding.ASCII.GetBytes(probe), probe.Length, beacon);
            Until(() => client.Available > 0);
            return client.Receive(ref beacon).Length;
        }

        private void UntilFound(LanFinder finder, int servers) =>
            Until(() =>
            {
                finder.Poll();
                return finder.Servers.Count == servers;
            });
    }
}
