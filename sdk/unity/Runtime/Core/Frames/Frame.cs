using System;
using System.Collections.Generic;

namespace Parlor
{
    public readonly struct SeatInput<TInput>
    {
        internal SeatInput(int seat, TInput input)
        {
            Seat = seat;
            Input = input;
        }

        public int Seat { get; }

        public TInput Input { get; }
    }

    /// <summary>
    /// One step of a frame-sync match. The object is used again for the next step, so keep no reference to it. The
    /// three flags differ between clients: use them for sounds and effects, and never let them change the state.
    /// </summary>
    public sealed class Frame<TInput>
    {
        private readonly Reader _frame = new Reader();
        private readonly Reader _input = new Reader();

        internal Frame()
        {
        }

        /// <summary>Frames count from 1.</summary>
        public long Number => Encoded.Number;

        /// <summary>A seat can have none, or several in the order sent.</summary>
        public List<SeatInput<TInput>> Inputs { get; } = new List<SeatInput<TInput>>();

        /// <summary>The seats that left the match in this frame.</summary>
        public List<int> Left { get; } = new List<int>();

        /// <summary>The inputs are a guess, so this step may be undone.</summary>
        public bool IsPredicted { get; internal set; }

        /// <summary>This client has run a frame with this number before, and has gone back.</summary>
        public bool IsRepeated { get; internal set; }

        /// <summary>The frame is old, and runs faster than real time.</summary>
        public bool IsCatchingUp { get; internal set; }

        internal EncodedFrame Encoded { get; private set; }

        /// <summary>What frame rules threw for an input that they then skipped, or null.</summary>
        internal Exception InputError { get; set; }

        internal void Decode(EncodedFrame encoded, Codec<TInput> codec)
        {
            Encoded = encoded;
            InputError = null;
            Inputs.Clear();
            Left.Clear();
            for (int inputs = encoded.OpenInputs(_frame); inputs > 0; inputs--)
            {
                int seat = EncodedFrame.ReadSeat(_frame);
                _frame.OpenNext(_input);
                try
                {
                    Inputs.Add(new SeatInput<TInput>(seat, codec.ReadChecked(_input, Missing.IsRefused)));
                }
                catch (ParlorException)
                {
                    // The server passes on any value. Every client skips this one alike.
                }
            }
            for (int seats = EncodedFrame.OpenLeavers(_frame); seats > 0; seats--) Left.Add(_frame.ReadInt());
        }
    }
}
