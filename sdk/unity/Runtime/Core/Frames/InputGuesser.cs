using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>Guesses a frame's inputs: this seat's own that are on their way, and the other seats'.</summary>
    internal sealed class InputGuesser
    {
        // The server takes far fewer in the time for which an input is kept.
        private const int MaxPending = 256;
        private const int UsualPending = 64;

        private readonly int _seat;
        private readonly int _patienceFrames;
        private readonly List<Pending> _pending = new List<Pending>(UsualPending);
        private readonly Stack<Writer> _spare = new Stack<Writer>();
        private readonly Reader _reader = new Reader();

        // By seat, the input to repeat. It is empty for none, and the whole array is empty if nothing is repeated.
        private readonly Writer[] _last;
        private long _confirmed;

        public InputGuesser(int seat, MatchSetup setup, InputGuess guess)
        {
            _seat = seat;
            _patienceFrames = setup.TickRate;
            while (_spare.Count < UsualPending) _spare.Push(new Writer());
            _last = new Writer[guess == InputGuess.RepeatLast ? setup.Seats : 0];
            for (int each = 0; each < _last.Length; each++) _last[each] = new Writer();
        }

        /// <summary>The frame of the last input on its way, or 0. The server puts no later input before it.</summary>
        public long LastSentFor => _pending.Count > 0 ? _pending[_pending.Count - 1].Frame : 0;

        public void Sent(long frame, Writer input)
        {
            if (_pending.Count == MaxPending) Forget(1);
            Writer copy = _spare.Count > 0 ? _spare.Pop() : new Writer();
            copy.Length = 0;
            _pending.Add(new Pending { Frame = frame, Input = copy.Raw(input.Bytes, 0, input.Length) });
        }

        public void ForgetSent() => Forget(_pending.Count);

        /// <summary>Learns from the server's next frame. Tells whether an own input has missed its frame.</summary>
        public bool Confirm(EncodedFrame frame)
        {
            _confirmed = frame.Number;
            bool wasLate = false;
            for (int inputs = frame.OpenInputs(_reader); inputs > 0; inputs--)
            {
                int seat = EncodedFrame.ReadSeat(_reader);
                ArraySegment<byte> input = _reader.ReadValueInPlace();
                if (seat == _seat) wasLate |= TakePending(input) < frame.Number;
                else if (seat < _last.Length) Cleared(seat).Raw(input.Array, input.Offset, input.Count);
            }
            for (int seats = EncodedFrame.OpenLeavers(_reader); seats > 0; seats--)
            {
                int seat = _reader.ReadInt();
                if (seat < _last.Length) Cleared(seat);
            }

            // The server has refused an input that is this late.
            while (_pending.Count > 0 && _pending[0].Frame + _patienceFrames < frame.Number) Forget(1);
            return wasLate;
        }

        /// <summary>Writes the inputs by seat, as the server does, so that a right guess has the same bytes.</summary>
        public void Guess(long number, EncodedFrame guess)
        {
            int inputs = 0;
            foreach (Writer last in _last) inputs += last.Length > 0 ? 1 : 0;
            foreach (Pending own in _pending) inputs += IsDue(own, number) ? 1 : 0;
            guess.Begin(number, inputs);
            AddRepeated(guess, 0, _seat);
            foreach (Pending own in _pending)
            {
                if (IsDue(own, number)) guess.Add(_seat, own.Input);
            }
            AddRepeated(guess, _seat + 1, _last.Length);
        }

        // An input that has missed its frame is expected in the next one from the server.
        private bool IsDue(Pending own, long number) => Math.Max(own.Frame, _confirmed + 1) == number;

        private void AddRepeated(EncodedFrame guess, int firstSeat, int endSeat)
        {
            for (int seat = firstSeat; seat < Math.Min(endSeat, _last.Length); seat++)
            {
                if (_last[seat].Length > 0) guess.Add(seat, _last[seat]);
            }
        }

        private Writer Cleared(int seat)
        {
            _last[seat].Length = 0;
            return _last[seat];
        }

        /// <summary>Gives the frame that the input was sent for, or null if it is not known.</summary>
        private long? TakePending(ArraySegment<byte> input)
        {
            for (int index = 0; index < _pending.Count && _pending[index].Frame <= _confirmed; index++)
            {
                Pending own = _pending[index];
                if (!own.Input.HasSameBytes(input)) continue;

                // Inputs keep their order, so those before this one will never come.
                Forget(index + 1);
                return own.Frame;
            }
            return null;
        }

        private void Forget(int count)
        {
            for (int index = 0; index < count; index++) _spare.Push(_pending[index].Input);
            _pending.RemoveRange(0, count);
        }

        private struct Pending
        {
            public long Frame;
            public Writer Input;
        }
    }
}
