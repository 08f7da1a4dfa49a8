using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Games;

namespace Parlor.Tests
{
    /// <summary>A client with several addresses.</summary>
    internal sealed class ClusterTests : Fixture
    {
        private const string Resumed =
            "[0, {session: 's', resumed: true, heartbeat_ms: 10000, timeout_ms: 30000, " +
            "max_frame: 999, max_request: 999}]";

        private readonly List<Dial> _dials = new List<Dial>();
        private double _now;

        public void AMatchGoesOnAtAnotherAddressWhenItsServerDiesLoudlyOrInSilence()
        {
            Server server = Serve();
            FaultyNetwork[] ways = { new FaultyNetwork(server), new FaultyNetwork(server) { IsDown = true } };
            Func<ITransport>[] nodes = { ways[0].Connect, () => new NeverConnects(), ways[1].Connect };
            Client ada = Connect(nodes), lin = Connect(nodes);
            Await(ada.Auth.Guest());
            Await(lin.Auth.Guest());
            StartMatch(Gomoku.Game, ada, lin);
            List<Client> newSessions = Heard(ada.NewSession);

            ways[0].IsDown = true;
            server.Crash();
            Call<Value> move = ada.Act(new Gomoku.Place { X = 7, Y = 7 });
            server.Start();
            ways[1].IsDown = false;
            Await(move);
            Until(() => lin.Room.View(Gomoku.Game).Moves.Count == 1);

            List<Status> statuses = Heard(lin.StatusChanged);
            ways[1].IsSilent = true;
            server.Crash();
            server.Start();
            ways[0].IsDown = false;
            Await(lin.Act(new Gomoku.Place { X = 8, Y = 8 }));
            Until(() => ada.Room.View(Gomoku.Game).Moves.Count == 2);
            Equal(statuses[0].Cause.Code, "timeout");
            Equal(newSessions.Count, 0);
        }

        public void ClientsStartAtEveryAddress()
        {
            for (int client = 0; client < 100; client++) Scripted(_ => new ScriptedServer());
            Sequence(_dials.Select(dial => dial.Node).Distinct().OrderBy(node => node), 0, 1, 2);
        }

        public void AByeSendsTheTokenToTheNextAddressAtOnceWithAPauseAfterEachRound()
        {
            string[] byes = { "shutdown", "server_full", "unavailable" };
            Scripted(_ => _dials.Count == 0 ? Says(Resumed, Bye("shutdown")) : Says(Bye(byes[_dials.Count % 3])));
            RunUntil(() => _dials.Count == 7);
            for (int next = 1; next < _dials.Count; next++)
            {
                double pause = _dials[next].At - _dials[next - 1].At;
                Expect(next % 3 == 0 ? pause >= 100 && pause <= 210 : pause <= 10, $"no pause of {pause} at {next}");
                Equal(_dials[next].Node, (_dials[next - 1].Node + 1) % 3);
                byte[] hello = ((ScriptedServer)_dials[next].Transport).Frames[0];
                Sequence(hello.Skip(4), ScriptedServer.Encode("[0, {protocol: 1, resume: 's', seen: 0, patches: 'compact'}]"));
            }
        }

        public void AClientIsBackWithinFiveSecondsWhenANodeDiesAndTheOthersNeedThree()
        {
            for (int run = 0; run < 20; run++)
            {
                _dials.Clear();
                _now = 0;
                bool silently = run % 2 == 0;
                Client client = Scripted(node =>
                {
                    if (_dials.Count == 0) return silently ? Says(Resumed) : Says(Resumed, Bye("shutdown"));
                    if (node == _dials[0].Node) return new NeverConnects();
                    return Says(_now < 3000 ? Bye("unavailable") : Resumed);
                });
                RunUntil(() => _dials.Count > 1 && client.Status.State == LinkState.Online);
                Expect(_now >= 3000 && _now <= 4500, $"to be back sooner than {_now} ms");
                client.Dispose();
            }
        }

        public void AHelloMayWaitLongerThanAConnectionAndBothWaitsGrow()
        {
            Scripted(_ => _dials.Count == 1 ? Says() : new NeverConnects());
            RunUntil(() => _now > 60000);
            double[] waits = _dials.Zip(_dials.Skip(1), (earlier, later) => later.At - earlier.At).ToArray();
            Sequence(waits.Take(2), 1010, 4010);
            Expect(waits.Last() >= 10000, string.Join(" ", waits));
        }

        public void AGameThatStoodStillDoesNotTakeThatForADeadNode()
        {
            ITransport node = Says(Resumed);
            Client client = Scripted(_ => node);
            Frame();
            ((ScriptedServer)node).Say("[3, 0, 0]");
            Frame();
            _now = 20000;
            RunUntil(() => client.Status.State == LinkState.Reconnecting);
            Equal(_now, 22010);
        }

        private static string Bye(string code) => $"[4, '{code}', 'why']";

        private static ITransport Says(params string[] messages)
        {
            var server = new ScriptedServer();
            server.Say(messages);
            return server;
        }

        private Client Scripted(Func<int, ITransport> answer)
        {
            IEnumerable<Func<ITransport>> nodes = Enumerable.Range(0, 3).Select(node => (Func<ITransport>)(() =>
            {
                _dials.Add(new Dial { Node = node, At = _now, Transport = answer(node) });
                return _dials.Last().Transport;
            }));
            return Connect(nodes, new ClientOptions { Clock = () => _now });
        }

        private void RunUntil(Func<bool> condition)
        {
            for (; !condition(); _now += 10)
            {
                Expect(_now < 100000, "the condition to come true");
                Frame();
            }
        }

        private struct Dial
        {
            public int Node;
            public double At;
            public ITransport Transport;
        }

        private sealed class NeverConnects : ITransport
        {
            public ParlorException Failure => null;

            public int Send(byte[] bytes, int start, int count) => 0;

            public int Receive(byte[] bytes, int start, int count) => 0;

            public void KeepAlive(byte[] frame, int silenceMs)
            {
            }

            public void Dispose()
            {
            }
        }
    }
}
