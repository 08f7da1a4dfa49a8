using System;
using System.Collections.Generic;
using Parlor.Local;

namespace Parlor.Rules
{
    /// <summary>The part of a frame-sync match that is outside the game's own state.</summary>
    internal sealed class FrameRoom : IFrameRoom
    {
        private readonly SeededRandom _random = new SeededRandom(0);
        private readonly List<int> _left = new List<int>();

        public int Seats { get; private set; }

        public int Teams { get; private set; }

        public long Frame { get; set; }

        public RoomRandom Random => _random;

        /// <summary>Null until the rules finish the match.</summary>
        public MatchResult Result { get; private set; }

        public long FinishedAt { get; private set; }

        public void Start(long seed, int seats, int teams)
        {
            _random.State = unchecked((ulong)seed);
            _left.Clear();
            Seats = seats;
            Teams = teams;
            Frame = 0;
            Result = null;
            FinishedAt = 0;
        }

        public bool HasLeft(int seat) => _left.Contains(seat);

        public void MarkLeft(int seat) => _left.Add(seat);

        public void Finish(MatchResult result)
        {
            if (result == null) throw new ArgumentNullException(nameof(result));
            if (Frame == 0) throw new InvalidOperationException("a match cannot finish in Setup");
            if (Result != null) return;

            // The rules may go on to change their own object.
            MatchResult copy = MatchResult.Codec.FromValue(MatchResult.Codec.ToValue(result));
            if (copy.Winners.Exists(seat => seat < 0 || seat >= Seats))
            {
                throw new ArgumentException("a winner is not a seat of this match", nameof(result));
            }
            Result = copy;
            FinishedAt = Frame;
        }

        public void Save(Writer output)
        {
            output.Integer(Seats).Integer(Teams).Integer(Frame).Unsigned(_random.State).List(_left.Count);
            foreach (int seat in _left) output.Integer(seat);
            MatchResult.OptionalCodec.Write(output.Integer(FinishedAt), Result);
        }

        public void Restore(Reader saved)
        {
            Seats = saved.ReadInt();
            Teams = saved.ReadInt();
            Frame = saved.ReadLong();
            _random.State = saved.ReadULong();
            _left.Clear();
            for (int count = saved.ReadList(); count > 0; count--) _left.Add(saved.ReadInt());
            FinishedAt = saved.ReadLong();
            Result = MatchResult.OptionalCodec.Read(saved);
        }
    }
}
