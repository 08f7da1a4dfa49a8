using System.Collections.Generic;
using System.IO;

namespace Parlor.Tests
{
    /// <summary>A frame-sync game whose state depends on every input, its seat, its frame and its order.</summary>
    internal class PlainMixer : ISimulation<int>
    {
        public const int Win = -1;
        public const int Crash = -2;

        public Codec<int> InputCodec => Codecs.Int;

        public long Hash { get; set; }

        /// <summary>By frame, the hash after the last time that it ran.</summary>
        public Dictionary<long, long> Hashes { get; } = new Dictionary<long, long>();

        public MatchSetup Setup { get; private set; }

        public void Start(MatchSetup setup)
        {
            Setup = setup;
            Hash = setup.Seed;
            Hashes.Clear();
        }

        public MatchResult Step(Frame<int> frame)
        {
            MatchResult result = null;
            Mix(frame.Number);
            foreach (SeatInput<int> each in frame.Inputs)
            {
                if (each.Input == Crash) throw new InvalidDataException("a fault in the game");
                if (each.Input == Win) result = result ?? new MatchResult { Winners = { each.Seat }, Reason = "win" };
                Mix(each.Seat);
                Mix(each.Input);
            }
            foreach (int seat in frame.Left) Mix(seat);
            Hashes[frame.Number] = Hash;
            return result;
        }

        private void Mix(long number) => Hash = unchecked(Hash * 1000003 + number);
    }

    internal sealed class CheckedMixer : PlainMixer, ICheckedSimulation
    {
        public ulong Checksum() => unchecked((ulong)Hash);
    }

    internal sealed class Mixer : PlainMixer, ISavedSimulation
    {
        /// <summary>This many bytes make a saved state larger.</summary>
        public int Padding { get; set; }

        public bool RestoresWrongly { get; set; }

        public bool FailsToSave { get; set; }

        public bool FailsToRestore { get; set; }

        public void Save(BinaryWriter output)
        {
            if (FailsToSave) throw new InvalidDataException("a fault in Save");
            output.Write(Hash);
            output.Write(new byte[Padding]);
        }

        public void Restore(BinaryReader saved)
        {
            Hash = saved.ReadInt64() + (RestoresWrongly || FailsToRestore ? 1 : 0);
            if (FailsToRestore) throw new InvalidDataException("a fault in Restore");
        }
    }
}
