using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>Frame runners in a `lockstep` room of the real server.</summary>
    internal sealed class FrameServerTests : Fixture
    {
        private readonly List<Peer> _peers = new List<Peer>();

        private readonly Value _options = new Value
        {
            { "tick_rate", 120 },
            { "checksum_interval", 10 },
            { "snapshot_interval", 120 },
            { "options", new Value { { "map", "isles" } } },
        };

        public void TwoPlayersAndAWatcherAgreeThroughARematchAndInAReplay()
        {
            Server server = Serve();
            Peer ada = Join(server.Connect), lin = Join(server.Connect, predicts: true);
            Start(ada, lin);
            Peer watcher = Watch(server, ada);
            PlayFor(40, ada);
            Until(() => lin.Runner.Rollbacks > 0);
            Finish(lin);
            Equal(ada.Game.Setup.Options["map"].AsText(), "isles");
            string first = ada.Client.Room.MatchId;
            long hash = ada.Game.Hash;

            Await(ada.Client.Rooms.Ready());
            Await(lin.Client.Rooms.Ready());
            Until(() => _peers.All(peer => peer.Starts == 2));
            long known = watcher.Runner.Frame + watcher.Runner.Behind;
            Expect(known <= Await(watcher.Client.Call("room.view"))["tick"].AsLong(), "frames from 1 again");
            Finish(ada);

            var game = new Mixer();
            FrameReplay<int> replay = FrameReplay.Of(watcher.Client, game, first);
            replay.Speed = 4;
            PlayUntil(replay, () => replay.IsAtEnd);
            Equal(game.Hash, hash);
            Sequence(replay.Result.Winners, 1);
            Equal(game.Setup.Options["map"].AsText(), "isles");
            hash = game.Hashes[7];
            replay.Speed = 0;
            replay.Seek(7);
            PlayUntil(replay, () => replay.Frame == 7);
            Equal(game.Hash, hash);
        }

        public void AReplayOfNoMatchSaysSo()
        {
            FrameReplay<int> replay = FrameReplay.Of(Guest(Serve().Connect), new Mixer(), "none");
            PlayUntil(replay, () => replay.Error != null);
            Equal(TakeReported(), "no_such_match");
        }

        public void APlayerWhoMissedTheEndResumesAndReports()
        {
            Server server = Serve();
            var network = new FaultyNetwork(server);
            Peer ada = Join(server.Connect), lin = Join(network.Connect, predicts: true);
            Start(ada, lin);
            PlayFor(20, lin);
            network.IsDown = true;
            PlayFor(20, ada);
            ada.Runner.Send(PlainMixer.Win);
            Until(() => ada.Runner.Result != null);
            network.IsDown = false;
            ExpectAgreement(ada);
        }

        public void NoFrameChangesThroughACrash()
        {
            Server server = Serve();
            Peer ada = Join(server.Connect), lin = Join(server.Connect, predicts: true);
            Start(ada, lin);
            PlayFor(30, ada);
            server.Crash();
            Until(() => _peers.All(peer => peer.Client.Status.State != LinkState.Online));
            server.Start();
            PlayFor(30, ada);

            // The watcher runs what was stored, and the players what they were sent.
            Watch(server, ada);
            Finish(ada);
            Equal(ada.Starts, 1);
        }

        public void ALateWatcherStartsFromAPlayersSnapshot()
        {
            Server server = Serve();
            Peer ada = Join(server.Connect), lin = Join(server.Connect, predicts: true);
            ada.Game.Padding = lin.Game.Padding = 70000;
            Start(ada, lin);
            PlayFor(LiveMatch<int>.SnapshotGapFrames + 20, ada);
            Until(() => Await(ada.Client.Call("room.snapshot"))["frame"].AsLong() > 0);
            Peer watcher = Join(server.Connect);
            watcher.Game.Padding = 70000;
            Await(watcher.Client.Rooms.Watch(ada.Client.Room.Id));
            Finish(ada);
            Expect(!watcher.Game.Hashes.ContainsKey(1), "the first frames to be skipped");
        }

        public void ADelayedWatcherStaysBehindUntilTheEnd()
        {
            Server server = Serve();
            Peer ada = Join(server.Connect), lin = Join(server.Connect);
            _options["watch_delay_ms"] = 500;
            Start(ada, lin);
            Peer watcher = Watch(server, ada);
            PlayFor(20, watcher);
            Expect(watcher.Runner.Frame + watcher.Runner.Behind < ada.Client.Room.Tick - 30, "a delay");
            Finish(ada);
        }

        public void AThirdSeatThatDivergesIsNamed()
        {
            Server server = Serve();
            Peer ada = Join(server.Connect), lin = Join(server.Connect), eve = Join(server.Connect);
            Start(ada, lin, eve);
            PlayFor(15, eve);
            long frame = eve.Runner.Frame;
            eve.Game.Hash++;
            Until(() => _peers.All(peer => peer.Divergences.Count > 0));
            Sequence(ada.Divergences[0].Seats, 2);
            Equal(ada.Divergences[0].Frame, frame / 10 * 10 + 10);
        }

        public void ALeaverAndStrangeInputsReachEveryoneAlike()
        {
            Server server = Serve();
            Peer ada = Join(server.Connect), lin = Join(server.Connect, predicts: true), eve = Join(server.Connect);
            var left = new List<int>();
            ada.Runner.Stepped.Subscribe(frame => left.AddRange(frame.Left));
            Start(ada, lin, eve);
            Value[] inputs = { "text", Value.Null, ulong.MaxValue, 1.5, new byte[9], new Value() };
            foreach (Value input in inputs) eve.Client.Notify("room.input", input, Codecs.Any);
            PlayFor(10, eve);
            Await(eve.Client.Rooms.Leave());
            _peers.Remove(eve);
            Until(() => left.Count > 0);
            Finish(lin);
            Sequence(left, 2);
        }

        protected override void Frame()
        {
            base.Frame();
            foreach (Peer peer in _peers) peer.Runner.Update();
        }

        private Peer Join(Func<ITransport> connect, bool predicts = false)
        {
            var peer = new Peer { Client = Guest(connect, "Player " + _peers.Count) };
            var options = new FrameOptions { MaxPredictedFrames = predicts ? 8 : 0 };
            peer.Runner = FrameRunner.Of(peer.Client, peer.Game, options);
            peer.Divergences = Heard(peer.Runner.Diverged);
            peer.Runner.Started.Subscribe(_ => peer.Starts++);
            peer.Runner.InputDue.Subscribe(frame =>
            {
                if (frame % 3 == 0) peer.Runner.Send((int)frame);
            });
            _peers.Add(peer);
            return peer;
        }

        private Peer Watch(Server server, Peer player)
        {
            Peer watcher = Join(server.Connect);
            Await(watcher.Client.Rooms.Watch(player.Client.Room.Id));
            return watcher;
        }

        private void Start(params Peer[] players)
        {
            _options["seats"] = players.Length;
            string room = Await(players[0].Client.Rooms.Create("lockstep", _options)).Room;
            foreach (Peer player in players.Skip(1)) Await(player.Client.Rooms.Join(room));
            foreach (Peer player in players) Await(player.Client.Rooms.Ready());
            Until(() => players.All(player => player.Runner.HasMatch));
        }

        private void PlayFor(int frames, Peer peer)
        {
            long last = peer.Runner.ConfirmedFrame + frames;
            Until(() => peer.Runner.ConfirmedFrame >= last);
        }

        private void PlayUntil(FrameReplay<int> replay, Func<bool> condition) => Until(() =>
        {
            replay.Update();
            return condition();
        });

        private void Finish(Peer winner)
        {
            Until(() => winner.Runner.Send(PlainMixer.Win));
            ExpectAgreement(winner);
        }

        private void ExpectAgreement(Peer winner)
        {
            Until(() => _peers.All(peer => peer.Client.Room.Phase == Phase.Over && peer.Runner.Result != null));
            foreach (Peer peer in _peers)
            {
                Sequence(peer.Client.Room.Result.Winners, winner.Client.Room.Seat.Value);
                Equal(peer.Runner.Frame, winner.Runner.Frame);
                Equal(peer.Game.Hash, winner.Game.Hash);
                Equal(peer.Divergences.Count, 0);
            }
        }

        private sealed class Peer
        {
            public readonly Mixer Game = new Mixer();
            public Client Client;
            public FrameRunner<int> Runner;
            public List<Divergence> Divergences;
            public int Starts;
        }
    }
}
