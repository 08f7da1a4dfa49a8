using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using Parlor.Games;
using Parlor.Tests;

namespace Parlor.Bench
{
    /// <summary>
    /// Duels over TCP and over UDP, side by side on one bad network. It must run in a network namespace of its own, and
    /// gives the server another. docs/performance.md has the method.
    /// </summary>
    internal sealed class LossBench
    {
        private const int DuelsEach = 8;
        private const int WarmSeconds = 5;
        private const int Seconds = 60;
        private const int PatienceSeconds = 30;
        private const double RoundTripMs = 100;
        private const float Loss = 0.05f;
        private const double LateMs = 50;
        private const int Seed = 1;
        private const string ClientAddress = "198.18.0.1";
        private const string ServerAddress = "198.18.0.2";

        private static readonly Stopwatch Uptime = Stopwatch.StartNew();

        private readonly List<Duelist> _duelists = new List<Duelist>();

        public static double NowMs => Uptime.Elapsed.TotalMilliseconds;

        private static int Main(string[] args)
        {
            CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
            if (args.Any(argument => argument != "--json")) return Fail("loss takes only --json");
            if (Environment.GetEnvironmentVariable("PARLOR_OWN_NETWORK") != "1")
            {
                return Fail("loss needs the right to make a network namespace: run it as root");
            }
            try
            {
                using (var server = new Server($"--bind :: --unthrottled {ClientAddress}/32", wrapper: "unshare --net"))
                {
                    new LossBench().Run(server, asJson: args.Length > 0);
                }
                return 0;
            }
            catch (Exception error) when (error is IOException || error is TimeoutException)
            {
                return Fail(error.Message);
            }
        }

        private static int Fail(string reason)
        {
            Console.Error.WriteLine("scripts/bench: " + reason);
            return 1;
        }

        /// <summary>Gives the paths to the server and from it.</summary>
        private static LossyPath[] JoinNetworks(Server server)
        {
            TunDevice near = new TunDevice("near"), far = new TunDevice("far");
            Shell.Run($"ip link set far netns {server.ProcessId}");
            Shell.Run($"ip address add {ClientAddress}/24 dev near && ip link set near up");
            Shell.RunBeside(server, $"ip address add {ServerAddress}/24 dev far");
            Shell.RunBeside(server, "ip link set far up");
            return new[]
            {
                new LossyPath(near, far, RoundTripMs / 2, Seed), new LossyPath(far, near, RoundTripMs / 2, Seed + 1),
            };
        }

        /// <summary>Prints a row, and gives the share of late ticks.</summary>
        private static double Report(string transport, List<Arrivals> players)
        {
            List<double> lateness = players.SelectMany(player => player.LatenessMs()).OrderBy(ms => ms).ToList();
            double late = (double)lateness.Count(ms => ms > LateMs) / lateness.Count;
            double applied = players.Sum(player => player.Applied);
            Console.WriteLine(
                $"{transport}: {100 * late:0.00}% of {lateness.Count} ticks came over {LateMs} ms late. " +
                $"Lateness: p50 {lateness[lateness.Count / 2]:0}, p99 {lateness[lateness.Count * 99 / 100]:0}, " +
                $"worst {lateness.Last():0} ms. Skipped: {100 * (1 - applied / lateness.Count):0.0}%. " +
                $"On UDP: {100 * players.Sum(player => player.AppliedWithUdp) / applied:0.0}%.");
            return late;
        }

        private void Run(Server server, bool asJson)
        {
            LossyPath[] paths = JoinNetworks(server);
            List<Client> tcp = StartDuels(udp: false), udp = StartDuels(udp: true);
            Until(0, () => _duelists.All(duelist => duelist.Acknowledged > 0));

            foreach (LossyPath path in paths) path.BeginLoss(Loss);
            double warmAt = NowMs + 1000 * WarmSeconds;
            Until(WarmSeconds, () => NowMs >= warmAt);
            List<Arrivals> overTcp = tcp.ConvertAll(client => new Arrivals(client, Seconds));
            List<Arrivals> overUdp = udp.ConvertAll(client => new Arrivals(client, Seconds));
            Until(Seconds, () => overTcp.Concat(overUdp).All(arrivals => arrivals.IsComplete));

            Console.WriteLine(
                $"{DuelsEach} duels on each transport for {Seconds} s, with the seed {Seed}.\n" +
                $"The network adds {RoundTripMs} ms to a round trip. It lost {100 * paths[0].MeasuredLoss:0.0}% of " +
                $"the clients' packets and {100 * paths[1].MeasuredLoss:0.0}% of the server's.\n" +
                "TCP's congestion control is " +
                File.ReadAllText("/proc/sys/net/ipv4/tcp_congestion_control").Trim() + ".");
            double tcpLate = Report("TCP", overTcp), udpLate = Report("UDP", overUdp);
            Console.WriteLine($"UDP against TCP: {udpLate / tcpLate:0.000}");
            if (asJson) Console.WriteLine($"{{\"tcp_late\": {tcpLate:0.000000}, \"udp_late\": {udpLate:0.000000}}}");
        }

        private List<Client> StartDuels(bool udp)
        {
            var clients = new List<Client>();
            for (int duel = 0; duel < DuelsEach; duel++)
            {
                Client host = SignIn(udp), guest = SignIn(udp);
                host.Rooms.Create(Jungle.Game).Then(entry =>
                {
                    host.Rooms.Ready();
                    guest.Rooms.Join(entry.Room).Then(_ => guest.Rooms.Ready());
                });
                clients.AddRange(new[] { host, guest });
            }
            return clients;
        }

        private Client SignIn(bool udp)
        {
            var options = new ClientOptions { SaveGuest = false, Udp = udp };
            var client = new Client(() => new TcpTransport(ServerAddress), options);
            client.Auth.Guest();
            _duelists.Add(new Duelist(client));
            return client;
        }

        private void Until(int expectedSeconds, Func<bool> condition)
        {
            for (double end = NowMs + 1000 * (expectedSeconds + PatienceSeconds); !condition(); Thread.Sleep(2))
            {
                if (NowMs > end) throw new TimeoutException("the duels stand still: " + _duelists[0].Client.Status);
                foreach (Duelist duelist in _duelists)
                {
                    duelist.Client.Poll();
                    duelist.Play();
                }
            }
        }
    }
}
