using System;
using System.Collections.Generic;
using System.Linq;
using Parlor.Games;
using Parlor.Rules;

namespace Parlor.Tests
{
    internal sealed class TickTests : Fixture
    {
        private const string Duel =
            "[2, 0, 'view', {room: 'r', game: 'jungle', seat: 0, phase: 'playing', match: 1, tick_rate: 25, " +
            "view: {archers: [[[-9000, 0], 0, 0]]}}]";

        private const double TickMs = 40;

        private static readonly Jungle.Control Up = new Jungle.Control { Move = new Vec(0, 100) };
        private static readonly Codec<Vec> Place = Codecs.Struct<Vec>(packed: true);

        private readonly ScriptedServer _server = new ScriptedServer();
        private readonly Client _client;
        private int _tick;

        public TickTests()
        {
            _client = Connect(() => _server, _server.Options);
            _server.Say(ScriptedServer.Welcome, Duel);
            Frame();
        }

        public void ThePredictionRunsAheadAndIsCorrectedOnlyWhenTheServerDisagrees()
        {
            var me = Predictor.Of(_client, Jungle.Game, new JungleArena());
            for (int step = 0; step < 3; step++) me.Step(Up, 0);
            Equal(me.State.Value.At, new Vec(-9000, 510));

            Tick(acknowledged: 1, y: 170);
            Equal(me.State.Value.At.Y, 510);
            Equal(me.Corrections, 0);
            Tick(acknowledged: 2, y: 300);
            Equal(me.State.Value.At.Y, 470);
            Equal(me.Corrections, 1);

            _server.Say(Duel);
            Frame();
            Equal(me.State.Value.At.Y, 0);
        }

        public void APredictionInCSharpIsComparedByItsBytesWithoutGarbage()
        {
            var me = Predictor.Of(_client, Jungle.Game, new Walk(), Place);
            for (int step = 0; step < 3; step++) me.Step(Up, 0);
            Tick(acknowledged: 1, y: 100);
            Equal(me.Corrections, 0);
            Tick(acknowledged: 2, y: 201);
            Equal(me.State.Value.Y, 301);
            Equal(me.Corrections, 1);

            var rules = new PredictionRules<Jungle.View, Vec, Jungle.Control>(new Walk(), Place);
            Expect(!rules.AreSame(new Vec(1, 2), new Vec(1, 2000)));
            long before = GC.GetAllocatedBytesForCurrentThread();
            bool areSame = rules.AreSame(new Vec(1, 2), new Vec(1, 2));
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Expect(areSame);
        }

        public void StepsKeepTheRateShedASurplusAndStopWithTheTicks()
        {
            var me = Predictor.Of(_client, Jungle.Game, new JungleArena());
            Func<int, int?, int> stepsIn = (ticks, spare) =>
            {
                int steps = 0;
                for (int ms = 0; ms < ticks * TickMs; ms++, _server.Now++)
                {
                    if (ms % TickMs == 0 && spare != null) Tick(spare: spare.Value);
                    while (me.Due()) steps++;
                }
                return steps;
            };
            Equal(stepsIn(100, 0), 100);
            int withSurplus = stepsIn(110, 2);
            Equal(withSurplus + stepsIn(40, 0), 148);
            Expect(stepsIn(100, null) <= 13, "steps to stop within half a second");
        }

        public void TheClockRunsEvenlyBehindTicksThatJitter()
        {
            const int Seed = 3;
            var random = new Random(Seed);
            var clock = new TickClock(_client);
            var arrivals = new Queue<double>(Enumerable.Range(1, 500).Select(tick => tick * TickMs + random.Next(35)));
            var readings = new List<double>();
            for (; arrivals.Count > 0; _server.Now += 10)
            {
                for (; arrivals.Count > 0 && arrivals.Peek() <= _server.Now; arrivals.Dequeue()) Tick();
                double seen = clock.Read();
                Expect(seen <= _tick && seen > _tick - 3, $"to stay just behind, with seed {Seed}");
                if (_tick > 100) readings.Add(seen);
            }
            int uneven = readings.Zip(readings.Skip(1), (a, b) => Math.Abs(b - a - 0.25)).Count(error => error > 0.026);
            Expect(uneven < readings.Count / 100, $"few uneven frames, and got {uneven} with seed {Seed}");
        }

        public void TheClockRunsEvenlyWhenEveryThirdTickIsLost()
        {
            var clock = new TickClock(_client);
            double last = 0;
            for (int ms = 0; ms < 200 * TickMs; ms += 10, _server.Now += 10)
            {
                if (ms % TickMs == 0 && _tick % 3 == 2) _tick++;
                else if (ms % TickMs == 0) Tick();
                double seen = clock.Read();
                if (_tick > 100) Expect(Math.Abs(seen - last - 0.25) < 0.001, $"an even step, and got {seen - last}");
                last = seen;
            }
        }

        public void JitterIsTheUsualDifferenceBetweenTwoDelays()
        {
            for (int tick = 0; tick < 200; tick++)
            {
                _server.Now = tick * TickMs + tick % 2 * 10;
                Tick();
            }
            Equal(Math.Round(_client.Quality.JitterMs, 2), 10);
        }

        public void ATrackBlendsAndNeverGuesses()
        {
            var track = new Track<Vec>(Vec.Blend);
            Equal(track.At(1), null);
            track.Add(10, new Vec(0, 0));
            track.Add(14, new Vec(400, -40));
            Sequence(new[] { 9, 11.5, 15 }.Select(track.At), new Vec(0, 0), new Vec(150, -15), new Vec(400, -40));
            track.Add(12, new Vec(20, 0));
            Equal(track.At(14), new Vec(20, 0));
        }

        private void Tick(int acknowledged = 0, int y = 0, int spare = 0)
        {
            string patch = $"{{archers: [1, [0, [3, [0, [[-9000, {y}]]]]]]}}";
            _server.Say($"[2, 0, 'tick', [{++_tick}, {patch}, {acknowledged}, {spare}]]");
            Frame();
        }

        private sealed class Walk : IPrediction<Jungle.View, Vec, Jungle.Control>
        {
            public Vec Own(Jungle.View view, int seat) => view.Archers[seat].At;

            public Vec Advance(Vec own, Jungle.Control control) => own + control.Move;

            public Vec Blend(Vec first, Vec second, double part) => Vec.Blend(first, second, part);
        }
    }
}
