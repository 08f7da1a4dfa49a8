using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;

namespace Parlor.Tests
{
    /// <summary>The client's end of docs/udp.md, against a script and on a clock that the test moves.</summary>
    internal sealed class ChannelTests : Fixture
    {
        private const string Welcome =
            "[0, {session: 's', heartbeat_ms: 9000, timeout_ms: 900000, max_frame: 9000, max_request: 9000, " +
            "udp: true}]";

        private const string TickRoom =
            "[2, 0, 'view', {room: 'r', game: 'g', phase: 'playing', tick_rate: 20, tick: 10, view: {}}]";
        private const string RelayRoom = "[2, 0, 'view', {room: 'r', game: 'relay', view: {}}]";

        private readonly ScriptedChannel _server = new ScriptedChannel();
        private readonly Client _client;
        private readonly List<Tick> _ticks;

        public ChannelTests()
        {
            _client = Connect(() => _server, _server.Link.Options);
            _ticks = Heard(_client.Ticked);
            Say(Welcome);
        }

        private bool UsesUdp => _client.Quality.Transport == TransportKind.Udp;

        public void TheHelloAsksForUdpOnlyIfTheOptionsAndTheTransportAllowIt()
        {
            Expect(_server.TakeMessages().Single()[1]["udp"].AsBool());
            ClientOptions[] off = { new ClientOptions { Udp = false }, new ClientOptions { CompactPatches = false } };
            foreach (ClientOptions options in off)
            {
                Connect(() => _server, options);
                Expect(_server.TakeMessages().Single()[1]["udp"].IsNull);
            }
            Connect(() => _server.Link);
            Expect(_server.TakeMessages().Single()[1]["udp"].IsNull);
        }

        public void NoDatagramsGoBetweenMatches()
        {
            Open();
            Say("[2, 0, 'patch', {phase: ['over']}]");
            Equal(DatagramsWhileAnswering(1000), 0);
        }

        public void ARoomWithoutTicksHasAChannelOnlyWhileSignalsPass()
        {
            Say(RelayRoom);
            _server.TakeMessages();
            Pass(1000);
            Same(_server.TakeMessages());

            Say("[2, 0, 'relay', [1, 'hi']]");
            Same(_server.TakeMessages(), "[4]");
            _server.Grant();
            Frame();
            Same(_server.TakePayloads(), "[0, 0, 0, 0]");
            Equal(DatagramsWhileAnswering(9950), 199);
            Equal(DatagramsWhileAnswering(5000), 0);

            SendUnreliable(1);
            Same(_server.TakeMessages(), "[2, 'room.send_unreliable', {data: 1}]");
            DatagramsWhileAnswering(50);
            SendUnreliable(2);
            Same(_server.TakePayloads().Single().AsList().Skip(4), "[2, 'room.send_unreliable', {data: 2}]");
            SendUnreliable(new byte[1200]);
            Equal(_server.TakeMessages().Count, 1);
            Same(_server.TakePayloads());
        }

        public void InputsAreRepeatedUntilTakenAndMoveToTheLinkWhenUdpFallsSilent()
        {
            Open();
            Input(1);
            Input(2);
            _client.Notify("room.input_at", 3, Codecs.Int);
            Same(
                _server.TakePayloads().Skip(2),
                "[0, 1, 1, 0, [6, 1, 10], [5, 'room.input', 1, [1, 2]], [5, 'room.input_at', 3, [3]]]");
            Deliver("[0, 2, 2, 1]");
            Pass(50);
            Same(
                _server.TakePayloads(),
                "[0, 2, 2, 0, [6, 1, 10], [5, 'room.input', 2, [2]], [5, 'room.input_at', 3, [3]]]");
            Same(_server.TakeMessages());

            Pass(200);
            Expect(!UsesUdp);
            Input(4);
            Same(
                _server.TakeMessages(),
                "[5, 'room.input', 2, [2]]",
                "[5, 'room.input_at', 3, [3]]",
                "[5, 'room.input', 4, [4]]");
            Same(_server.TakePayloads().Skip(3), "[0, 2, 2, 0, [6, 1, 10]]");

            Deliver("[0, 6, 3, 4]");
            Input(5);
            Same(_server.TakePayloads(), "[0, 3, 3, 0, [6, 1, 10], [5, 'room.input', 5, [5]]]");
        }

        public void ACallNeitherOvertakesAnInputNorStopsItsRepeats()
        {
            Open();
            Input(1);
            _client.Call("room.leave");
            Same(_server.TakeMessages(), "[5, 'room.input', 1, [1]]", "[1, 1, 'room.leave', {}]");
            _server.TakePayloads();
            Input(2);
            Same(_server.TakePayloads(), "[0, 1, 1, 0, [6, 1, 10], [5, 'room.input', 1, [1, 2]]]");
            _client.Call("room.view");
            Same(_server.TakeMessages(), "[5, 'room.input', 2, [2]]", "[1, 2, 'room.view', {}]");
        }

        public void InputsThatDoNotFitGoOnTheLinkAndOneThatIsRefusedTakesNoNumber()
        {
            Open();
            for (int input = 0; input < 3; input++) Input(new byte[500]);
            Equal(Throws<ParlorException>(() => Input(new byte[9000])).Code, "too_large");
            for (int input = 0; input < 129; input++) Input(0);
            Sequence(
                _server.TakeMessages().Select(message => $"{message[3].AsList().Count} from {message[2]}"),
                "2 from 1",
                "1 from 3",
                "128 from 4",
                "1 from 132");
        }

        public void ATickIsAppliedOnlyIfItIsLaterAndFollowsTheSameRoomPushes()
        {
            Open();
            foreach (int tick in new[] { 10, 13, 12, 13 }) DeliverMessage($"[6, 1, 'tick', [{tick}, {{}}]]");
            DeliverMessage("[6, 2, 'tick', [14, {}]]");
            DeliverMessage("[6, 1, 'left', {room: 'r', reason: 'left'}]");
            DeliverMessage("[4, 'kicked', 'by a datagram']");

            // The link is read first, and an event is no room push.
            _server.Link.Say("[2, 0, 'patch', {}]", "[2, 1, 'event', {name: 'e'}]");
            DeliverMessage("[6, 2, 'tick', [15, {}]]");
            DeliverMessage("[6, 1, 'tick', [16, {}]]");
            Say("[6, 2, 'tick', [15, {}]]", "[6, 2, 'tick', [17, {}]]");
            Sequence(_ticks.Select(tick => tick.Number), 13, 15, 17);
            Pass(50);
            Same(_server.TakePayloads().Single().AsList().Skip(4), "[6, 2, 17]");
        }

        public void AHandlerThatSendsAcknowledgesNoHalfHandledPush()
        {
            Open();
            _client.RoomChanged.Subscribe(_ => Input(1));
            Say(TickRoom.Replace("tick: 10", "tick: 3"));
            Pass(50);
            Same(_server.TakePayloads().Select(payload => payload[4]), "[6, 1, 10]", "[6, 2, 3]");
        }

        public void EachFrameIsHandedOnOnceAndInOrder()
        {
            Open();
            var frames = new List<long>();
            _client.FrameArrived.Subscribe(_ => frames.Add(_client.Room.Tick));
            DeliverMessage("[7, 1, 2, [[12, []]]]");
            DeliverMessage("[7, 1, 1, [[11, []], [12, []]]]");
            DeliverMessage("[7, 2, 3, [[99, []]]]");
            Say("[7, 1, 2, [[12, []], [13, [[0, 'go']]]]]", "[2, 0, 'frame', [14, []]]");
            Pass(50);
            Same(_server.TakePayloads(), "[0, 4, 4, 3, [6, 2, 14]]");

            _client.FrameArrived.Subscribe(_ => _client.Dispose());
            DeliverMessage("[7, 2, 4, [[15, []], [16, []]]]");
            Sequence(frames, 11, 12, 13, 14, 15);
        }

        public void PartsAreJoinedInAnyOrderAndOnlyThoseOfTheNewestPayload()
        {
            Open();
            byte[][] older = PartsOfTick(11), newer = PartsOfTick(12);
            Deliver(older[0], older[1], newer[2], older[2], newer[0], newer[0]);
            Equal(_ticks.Count, 0);
            Deliver(newer[1]);
            Equal(_ticks.Single().Number, 12);
            Equal(_client.Room.View()["text"].AsText(), new string('x', 2500));
        }

        public void BadDatagramsAreDroppedWithNoReply()
        {
            Open();
            List<Signal> signals = Heard(_client.Signals);
            const string Relay = "[6, 1, 'relay', [0, 0]]";
            byte[] good = _server.Seal(ScriptedServer.Encode($"[0, 1, 1, 0, {Relay}]"));
            for (int size = 0; size < good.Length; size++)
            {
                byte[] forged = good.ToArray();
                forged[size] ^= 0x80;
                Deliver(good.Take(size).ToArray(), forged);
            }
            Deliver(good.Concat(new byte[2000]).ToArray());

            string[] unusable =
            {
                "7", "[]", "[9]", "[0, 1]", "[0, 'x', 1, 0]", "[2, 0, 1, 'text']", "[2, 8, 9, {$bin: 'AA=='}]",
                "[2, -1, 2, {$bin: 'AA=='}]", "[2, 0, 1, {$bin: 'wQ=='}]",
                $"[0, 2, 1, 0, {Relay}]", $"[0, 1, 2, 0, {Relay}]", $"[0, 1, 1, 1, {Relay}]", $"[0, 1, 1, -1, {Relay}]",
            };
            foreach (string payload in unusable) Deliver(payload);
            byte[] whole = ScriptedServer.Encode($"[0, 1, 1, 0, {Relay}, {Relay}]");
            Deliver(_server.Seal(whole.Take(whole.Length - 1).ToArray()));
            Deliver(_server.Seal(whole.Append((byte)0).ToArray()));
            Equal(signals.Count, 0);

            Deliver(good, good);
            Equal(signals.Count, 1);
            Same(_server.TakePayloads());
            Equal(_client.Status.State, LinkState.Online);
        }

        public void AnAuthenticTickThatCannotBeAppliedClosesTheClientAsOnTheLink()
        {
            Open();
            DeliverMessage("[6, 1, 'tick', [11, 'no patch']]");
            Equal(TakeReported(), "bad_frame");
        }

        public void AChallengeIsReturnedAndOneForANewAddressTestsTheLink()
        {
            const string Challenge = "[1, {$bin: 'AQIDBA=='}]";
            Say(TickRoom);
            _server.Grant();
            Frame();
            Deliver(Challenge);
            Same(_server.TakePayloads().Skip(1), Challenge);
            DatagramsWhileAnswering(3000);
            Equal(_client.Status.State, LinkState.Online);

            List<Status> changes = Heard(_client.StatusChanged);
            Deliver(Challenge);
            DatagramsWhileAnswering(2000);
            Equal(changes.Single().Cause.Code, "timeout");
        }

        public void ASilentChannelIsProbedLessOftenAndFromNewSockets()
        {
            Open();
            Pass(1950);
            Equal(_server.TakePayloads().Count, 39);
            Equal(_server.Renewals, 1);
            Pass(10000);
            Equal(_server.TakePayloads().Count, 40);
            Equal(_server.Renewals, 3);
            Deliver($"[0, {_server.Newest}, 2, 0]");
            Equal(DatagramsWhileAnswering(1000), 20);
            Equal(_client.Quality.OutgoingLoss, 0);
        }

        public void LossIsReportedAndHalvesTheRateButLosesNoInput()
        {
            Open();
            long received = 1;
            int inputs = 0, taken = 0;
            Func<bool, int> inputsInAWindow = isLossy =>
            {
                int before = inputs;
                for (long end = _server.Newest + 64; _server.Newest < end;)
                {
                    Input(++inputs);
                    foreach (Value payload in _server.TakePayloads())
                    {
                        Sequence(payload[5][3].AsList().Select(each => each.AsInt()), Range(taken + 1, inputs));
                        byte[] answer = _server.Seal(
                            ScriptedServer.Encode($"[0, {_server.Newest}, {received + 1}, {inputs}]"));
                        if (isLossy && _server.Newest % 2 == 0) continue;
                        received++;
                        taken = inputs;
                        Deliver(answer);
                    }
                }
                return inputs - before;
            };
            Sequence(new[] { true, true, true, true }.Select(inputsInAWindow), 64, 128, 256, 256);
            Equal(_client.Quality.OutgoingLoss, 0.5);
            Equal(_client.Quality.IncomingLoss, 0.5);
            Sequence(new[] { false, false, false }.Select(inputsInAWindow), 256, 128, 64);
            Same(_server.TakeMessages());
        }

        private static int[] Range(int first, int last) => Enumerable.Range(first, last - first + 1).ToArray();

        private static void Same(IEnumerable<Value> actual, params string[] json) =>
            Sequence(actual, json.Select(each => ScriptedServer.ValueOf(JToken.Parse(each))).ToArray());

        // The client is then at tick 10, after one room push, and each end has had one datagram.
        private void Open()
        {
            Say(TickRoom);
            _server.Grant();
            Frame();
            Same(_server.TakePayloads(), "[0, 0, 0, 0, [6, 1, 10]]");
            Deliver("[0, 1, 1, 0]");
            Expect(UsesUdp);
            _server.TakeMessages();
        }

        private void Input(Value input) => Expect(_client.Notify("room.input", input, Codecs.Any));

        private void SendUnreliable(Value data) => Expect(_client.Rooms.SendUnreliable(data));

        private void Say(params string[] messages)
        {
            _server.Link.Say(messages);
            Frame();
        }

        private void Deliver(params byte[][] datagrams)
        {
            foreach (byte[] datagram in datagrams) _server.ToClient.Enqueue(datagram);
            Frame();
        }

        private void Deliver(string payload) => Deliver(_server.Seal(ScriptedServer.Encode(payload)));

        private void DeliverMessage(string message) => Deliver($"[0, 1, 1, 0, {message}]");

        private byte[][] PartsOfTick(int tick)
        {
            byte[] whole = ScriptedServer.Encode(
                $"[0, 1, 1, 0, [6, 1, 'tick', [{tick}, {{text: ['{new string('x', 2500)}']}}]]]");
            return Range(0, 2)
                .Select(index => Value.List(2, index, 3, whole.Skip(1000 * index).Take(1000).ToArray()))
                .Select(part => _server.Seal(ScriptedServer.Encode(Codecs.Any, part)))
                .ToArray();
        }

        private void Pass(int ms)
        {
            for (int passed = 0; passed < ms; passed += 10)
            {
                _server.Link.Now += 10;
                Frame();
            }
        }

        private int DatagramsWhileAnswering(int ms)
        {
            int datagrams = 0;
            for (int passed = 0; passed < ms; passed += 50)
            {
                Pass(50);
                datagrams += _server.TakePayloads().Count;
                Deliver($"[0, {_server.Newest}, {_server.Newest}, 0]");
            }
            return datagrams;
        }
    }
}
