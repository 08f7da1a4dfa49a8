using System;
using System.Diagnostics;
using System.Linq;

namespace Parlor.Bench
{
    /// <summary>Times the parts of a rollback, from a state in the middle of a battle.</summary>
    internal static class RollbackCost
    {
        private const int Rounds = 101;
        private const int Depth = 8;

        public static void Run(RulesSimulation<Skirmish.State, Skirmish.Order> played)
        {
            var start = new SavedState();
            ((ISavedSimulation)played).Save(start.Begin(3600 * 15 - played.State.FramesLeft));
            var options = new ClientOptions();
            var stepper = new Stepper<Skirmish.Order>(
                RulesSimulation.Of(Skirmish.Game),
                new MatchSetup(0, 2, 0, 15, Value.Null),
                new Topic<MatchSetup>(options),
                new Topic<Frame<Skirmish.Order>>(options),
                options);
            Prediction<Skirmish.Order> prediction = new(stepper, 0, new FrameOptions { MaxPredictedFrames = Depth });
            var empty = new EncodedFrame();
            var sha = new Sha256();
            void Restore()
            {
                if (!stepper.TryRestore(start)) throw new InvalidOperationException("the state was not restored");
            }

            void Step()
            {
                empty.Begin(stepper.Frame + 1, 0);
                stepper.Step(empty, isPredicted: false, isCatchingUp: false);
            }

            int alive = played.State.Units.Count(unit => unit.Health > 0);
            Console.WriteLine($"A state with {alive} living units has {start.Bytes.Count} bytes");
            Measure("A restore", Restore);
            Measure("A frame", Step);
            Measure("A predicted frame, with its save", prediction.Step);
            Measure("The hash of a checksum", () => sha.Hash(start.Bytes));
            Measure($"A rollback of {Depth} frames", () =>
            {
                Restore();
                for (int count = 0; count < Depth; count++) prediction.Step();
            });
        }

        private static void Measure(string name, Action action)
        {
            for (int round = 0; round < 2 * Depth; round++) action();
            var times = new double[Rounds];
            long bytes = GC.GetAllocatedBytesForCurrentThread();
            for (int round = 0; round < Rounds; round++)
            {
                long start = Stopwatch.GetTimestamp();
                action();
                times[round] = (Stopwatch.GetTimestamp() - start) * 1000.0 / Stopwatch.Frequency;
            }
            bytes = GC.GetAllocatedBytesForCurrentThread() - bytes;
            Array.Sort(times);
            Console.WriteLine($"{name}: {times[Rounds / 2]:0.00} ms, and {bytes / Rounds} bytes allocated");
        }
    }
}
