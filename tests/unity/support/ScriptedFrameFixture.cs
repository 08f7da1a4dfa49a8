using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>One runner in a scripted room. It draws every 5 ms of the script's time.</summary>
    internal abstract class ScriptedFrameFixture : Fixture
    {
        protected const int DrawMs = 5;

        protected ScriptedFrameRoom Room { get; private set; }

        protected FrameRunner<int> Runner { get; private set; }

        protected PlainMixer Game { get; private set; }

        /// <summary>The number of each frame that has run, with its flags: "7 predicted repeated".</summary>
        protected List<string> Steps { get; } = new List<string>();

        /// <summary>After each update, the time that was drawn, in frames.</summary>
        protected List<double> Drawn { get; } = new List<double>();

        /// <summary>Runs the test for a few seeds, and names the one that fails.</summary>
        protected static void WithSeeds(Action<Random> test)
        {
            for (int seed = 1; seed <= 4; seed++)
            {
                try
                {
                    test(new Random(seed));
                }
                catch (Exception error)
                {
                    throw new InvalidOperationException($"with seed {seed}", error);
                }
            }
        }

        protected void Begin(PlainMixer game = null, FrameOptions options = null, int pastFrames = 0, int? seat = 1)
        {
            Polled.Clear();
            Steps.Clear();
            Drawn.Clear();
            Room = new ScriptedFrameRoom { Pushes = false };
            for (int frame = 0; frame < pastFrames; frame++)
            {
                Room.Input(0, frame);
                Room.MakeFrame();
            }
            Room.Pushes = true;
            Room.SendView(seat);
            Game = game ?? new Mixer();
            Runner = FrameRunner.Of(Connect(() => Room.Link, Room.Link.Options), Game, options);
            Runner.Stepped.Subscribe(frame => Steps.Add(
                frame.Number + (frame.IsPredicted ? " predicted" : "") + (frame.IsRepeated ? " repeated" : "") +
                (frame.IsCatchingUp ? " catching-up" : "")));
        }

        protected void Pass(int ms, Action beforeUpdate = null)
        {
            for (int passed = 0; passed < ms; passed += DrawMs)
            {
                for (int each = 0; each < DrawMs; each++) Room.PassOneMs();
                Frame();
                beforeUpdate?.Invoke();
                Runner.Update();
                Drawn.Add(Runner.Frame - 1 + Runner.Fraction);
            }
        }

        /// <summary>How far the drawn time moved in each of the last updates, where 1 is real time.</summary>
        protected List<double> Speeds(int ms) =>
            Enumerable.Range(Drawn.Count - ms / DrawMs, ms / DrawMs)
                .Select(index => (Drawn[index] - Drawn[index - 1]) * ScriptedFrameRoom.FrameMs / DrawMs)
                .ToList();

        protected void ExpectStraightRunAtEnd()
        {
            Room.End();
            Pass(1500);
            Equal(Runner.Frame, Room.Frames.Count);
            Equal(Runner.ConfirmedFrame, Room.Frames.Count);
            Equal(Game.Hash, Room.HashAfter(Room.Frames.Count));
        }

        protected void ExpectRightChecksums(int atLeast)
        {
            List<Value> checksums = Room.HeardOf("room.checksum");
            Expect(checksums.Count >= atLeast, $"{atLeast} checksums, but got {checksums.Count}");
            Equal(checksums.Select(each => each[0].AsLong()).Distinct().Count(), checksums.Count);
            foreach (Value each in checksums)
            {
                Equal(each[0].AsLong() % ScriptedFrameRoom.ChecksumInterval, 0);
                Sequence(each[1].AsBytes(), ScriptedFrameRoom.Sha256Of(SavedAfter(each[0].AsLong())));
            }
        }

        protected byte[] SavedAfter(long frame) =>
            BitConverter.GetBytes(Room.HashAfter(frame)).Concat(new byte[((Mixer)Game).Padding]).ToArray();
    }
}
