namespace Parlor
{
    /// <summary>Runs a simulation past the confirmed frames, and takes it back when a guess proves wrong.</summary>
    internal sealed class Prediction<TInput>
    {
        private readonly Stepper<TInput> _stepper;

        // For each predicted frame, at its number modulo the length: the guess, and the state before it.
        private readonly EncodedFrame[] _guesses;
        private readonly SavedState[] _before;

        public Prediction(Stepper<TInput> stepper, int seat, FrameOptions options)
        {
            _stepper = stepper;
            _guesses = new EncodedFrame[options.MaxPredictedFrames];
            _before = new SavedState[options.MaxPredictedFrames];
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

        public void Step()
        {
            long number = _stepper.Frame + 1;
            EncodedFrame guess = _guesses[number % MaxFrames];
            Inputs.Guess(number, guess);
            _stepper.Save(_before[number % MaxFrames]);
            _stepper.Step(guess, isPredicted: true, isCatchingUp: false);
        }

        /// <summary>A frame that threw must run again, since only a confirmed one reports its exception.</summary>
        public bool WasRight(EncodedFrame confirmed) =>
            !(_stepper.HasFailed && _stepper.Frame == confirmed.Number) &&
            _guesses[confirmed.Number % MaxFrames].Content.HasSameBytes(confirmed.Content);

        /// <summary>The frame after this one must be a predicted one.</summary>
        public SavedState StateAfter(long frame) => _before[(frame + 1) % MaxFrames];
    }
}
