using System;

namespace Parlor
{
    /// <summary>Runs a simulation past the confirmed frames, and takes it back when a guess proves wrong.</summary>
    internal sealed class Prediction<TInput>
    {
        private readonly Stepper<TInput> _stepper;

        // For each predicted frame, at its number modulo the length: the guess, the state before it, and what it threw.
        private readonly EncodedFrame[] _guesses;
        private readonly SavedState[] _before;
        private readonly Exception[] _errors;

        public Prediction(Stepper<TInput> stepper, int seat, FrameOptions options)
        {
            _stepper = stepper;
            _guesses = new EncodedFrame[options.MaxPredictedFrames];
            _before = new SavedState[options.MaxPredictedFrames];
            _errors = new Exception[options.MaxPredictedFrames];
            for (int index = 0; index < MaxFrames; index++)
            {
                _guesses[index] = new EncodedFrame();
                _before[index] = new SavedState();
            }
            Inputs = new InputGuesser(seat, stepper.Setup, options.Guess);
            Lead = new Lead(options, stepper.Setup.TickRate);
        }

        public InputGuesser Inputs { get; }

        public Lead Lead { get; }

        public int MaxFrames => _guesses.Length;

        /// <summary>The game has failed to save or to restore, so nothing more is predicted in this match.</summary>
        public bool IsStopped { get; private set; }

        /// <summary>Call it before each <see cref="Step"/>, which must not follow if it gives false.</summary>
        public bool TrySave()
        {
            if (!_stepper.TrySave(StateAfter(_stepper.Frame))) IsStopped = true;
            return !IsStopped;
        }

        public void Step()
        {
            long number = _stepper.Frame + 1;
            EncodedFrame guess = _guesses[number % MaxFrames];
            Inputs.Guess(number, guess);
            _errors[number % MaxFrames] = _stepper.Step(guess, isPredicted: true, isCatchingUp: false);
        }

        /// <summary>Tells whether the guess was right. If it was, what that frame threw is reported.</summary>
        public bool TryConfirm(EncodedFrame confirmed)
        {
            long index = confirmed.Number % MaxFrames;
            if (!_guesses[index].Content.HasSameBytes(confirmed.Content)) return false;
            _stepper.ReportStepError(confirmed.Number, _errors[index]);
            return true;
        }

        public bool TryRollBack(long frame)
        {
            if (_stepper.TryRestore(StateAfter(frame))) return true;
            IsStopped = true;
            return false;
        }

        /// <summary>The frame after this one must be a predicted one.</summary>
        public SavedState StateAfter(long frame) => _before[(frame + 1) % MaxFrames];
    }
}
