using System;
using System.IO;
using Parlor.Tests;

namespace Parlor.Bench
{
    /// <summary>What two frame runners allocate, with an input in each frame, rollbacks and checksums.</summary>
    internal static class FrameAllocations
    {
        private const int WarmFrames = 240;
        private const int Frames = 300;

        public static bool Run(Server server)
        {
            Client[] clients = { Program.Connect(server, udp: true), Program.Connect(server, udp: false) };
            FrameRunner<int>[] runners = Array.ConvertAll(clients, Player);
            long lastFrame = WarmFrames;
            Func<bool> play = () =>
            {
                foreach (FrameRunner<int> runner in runners) runner.Update();
                return runners[0].Frame >= lastFrame;
            };
            Program.Until(clients, play);

            lastFrame += Frames;
            int rollbacks = runners[0].Rollbacks;
            long warm = GC.GetAllocatedBytesForCurrentThread();
            Program.Until(clients, play);
            long bytes = GC.GetAllocatedBytesForCurrentThread() - warm;

            rollbacks = runners[0].Rollbacks - rollbacks;
            Console.WriteLine($"Frame sync: {bytes} bytes allocated in {Frames} frames, with {rollbacks} rollbacks");
            foreach (Client client in clients) client.Dispose();
            return bytes == 0;
        }

        private static FrameRunner<int> Player(Client client)
        {
            var options = new FrameOptions { MaxPredictedFrames = 8, Guess = InputGuess.RepeatLast };
            FrameRunner<int> runner = FrameRunner.Of(client, new Sum(), options);
            runner.Started.Subscribe(_ => client.Rooms.Ready());
            runner.InputDue.Subscribe(frame => runner.Send((int)(frame / 5)));
            client.Auth.Guest();
            client.Queue.Join("lockstep", new Value { { "tick_rate", 60 } });
            return runner;
        }

        private sealed class Sum : ISimulation<int>, ISavedSimulation
        {
            private long _sum;

            public Codec<int> InputCodec => Codecs.Int;

            public void Start(MatchSetup setup) => _sum = 0;

            public MatchResult Step(Frame<int> frame)
            {
                foreach (SeatInput<int> each in frame.Inputs) _sum += each.Input;
                return null;
            }

            public void Save(BinaryWriter output) => output.Write(_sum);

            public void Restore(BinaryReader saved) => _sum = saved.ReadInt64();
        }
    }
}
