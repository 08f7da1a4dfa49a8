using System.Collections.Generic;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>
    /// A duel with a server in another network namespace, whose kernel drops packets. The tests of discovery count
    /// this side's interfaces, so these take turns with those.
    /// </summary>
    internal sealed class UdpNetworkTests : UnityFixture
    {
        private const string Network = "198.18.0";

        private readonly List<Duelist> _duelists = new List<Duelist>();
        private Server _server;
        private Client _ada;

        public void ADuelLosesPacketsAndThenAllOfUdpWithNoBreak()
        {
            StartDuel(serverHost: 2);
            Client watcher = Guest(() => new TcpTransport(Network + ".2"), "Eve", new ClientOptions { Udp = false });
            Await(watcher.Rooms.Watch(_ada.Room.Id));
            TickRecord seen = new TickRecord(_ada), truth = new TickRecord(watcher);
            List<Room> wholeViews = Heard(_ada.RoomReplaced);

            Drop("numgen inc mod 11 == 0");
            Until(() => seen.Skipped >= 5 && _ada.Room.View(Jungle.Game).Countdown == 0);
            Drop("meta l4proto udp");
            Until(() => !_duelists.Any(duelist => duelist.UsesUdp));
            PlayOn(30);
            Shell.RunBeside(_server, "nft flush ruleset");
            UntilUdp();
            PlayOn(15);

            Expect(seen.Rises);
            seen.ExpectSameAs(truth);
            Equal(wholeViews.Count, 0);
        }

        public void AClientWithANewAddressIsSoonBackOnUdpWithAServerThatHasTwo()
        {
            // The system would answer from the server's first address, unless the server chooses the source.
            StartDuel(serverHost: 3);
            List<Status> changes = Heard(_ada.StatusChanged);
            Shell.Run($"ip address flush dev duel && ip address add {Network}.9/24 dev duel");
            Until(() => changes.Count > 0 && _ada.Status.State == LinkState.Online);
            UntilUdp();
            PlayOn(15);
            // The check that follows a challenge ended the old link, and not the timeout of 30 s.
            Matches(changes[0].Cause.Message, @"silent for 1?\d{4} ms");
        }

        protected override void Frame()
        {
            base.Frame();
            foreach (Duelist duelist in _duelists) duelist.Play();
        }

        private void StartDuel(int serverHost)
        {
            NeedOwnNetwork();
            _server = Own(new Server("--bind ::", wrapper: "unshare --net"));
            // The device of an earlier test goes some time after its server.
            Until(() => !Subnet.List().Exists(subnet => subnet.Own.ToString().StartsWith(Network)));
            Shell.Run($"ip link add duel type veth peer name far netns {_server.ProcessId}");
            Shell.Run($"ip address add {Network}.1/24 dev duel && ip link set duel up");
            Shell.RunBeside(_server, $"ip address add {Network}.2/24 dev far");
            Shell.RunBeside(_server, $"ip address add {Network}.3/24 dev far");
            Shell.RunBeside(_server, "ip link set far up");
            foreach (string name in new[] { "Ada", "Lin" })
            {
                _duelists.Add(new Duelist(Guest(() => new TcpTransport($"{Network}.{serverHost}"), name)));
            }
            _ada = _duelists[0].Client;
            StartMatch(Jungle.Game, _ada, _duelists[1].Client);
            UntilUdp();
        }

        // This replaces the earlier rule, in both directions.
        private void Drop(string packets)
        {
            IEnumerable<string> chains = new[] { "input", "output" }.Select(hook =>
                $"add chain ip faults {hook} {{ type filter hook {hook} priority 0; }}; " +
                $"add rule ip faults {hook} {packets} drop");
            Shell.RunBeside(_server, $"nft 'flush ruleset; add table ip faults; {string.Join("; ", chains)}'");
        }

        private void UntilUdp() => Until(() => _duelists.All(duelist => duelist.UsesUdp));

        private void PlayOn(int controls)
        {
            long before = _duelists[0].Acknowledged;
            Until(() => _duelists[0].Acknowledged >= before + controls);
        }
    }
}
