using System;

namespace Parlor
{
    /// <summary>Makes every call to a simulation in one match, and knows the frame at which it stands.</summary>
    internal sealed class Stepper<TInput>
    {
        // A cheater's inputs can make every frame throw.
        private const int SecondsBetweenStepErrors = 10;

        private readonly ISimulation<TInput> _simulation;
        private readonly ISavedSimulation _saved;
        private readonly Topic<MatchSetup> _started;
        private readonly Topic<Frame<TInput>> _stepped;
        private readonly ClientOptions _options;
        private readonly Frame<TInput> _frame = new Frame<TInput>();
        private long _furthest;
        private long _nextErrorFrame;
        private bool _hasTriedToStart;
        private bool _hasReportedReading;

        public Stepper(
            ISimulation<TInput> simulation,
            MatchSetup setup,
            Topic<MatchSetup> started,
            Topic<Frame<TInput>> stepped,
            ClientOptions options)
        {
            _simulation = simulation;
            _saved = simulation as ISavedSimulation;
            _started = started;
            _stepped = stepped;
            _options = options;
            Setup = setup;
        }

        public MatchSetup Setup { get; }

        public bool HasStarted { get; private set; }

        /// <summary>The last frame that has run, or 0.</summary>
        public long Frame { get; private set; }

        /// <summary>Set if that frame ended the match. No frame may run after it.</summary>
        public MatchResult Result { get; private set; }

        public bool IsNextRepeated => Frame < _furthest;

        public bool CanSave => _saved != null;

        /// <summary>Starts the simulation at the first call. False if that threw, as bad options can make it.</summary>
        public bool TryBegin()
        {
            if (_hasTriedToStart) return HasStarted;
            _hasTriedToStart = true;
            if (!TryRestart()) return false;
            _started.Publish(Setup.Copy());
            return true;
        }

        /// <summary>Goes back to frame 0. If that throws, the match cannot go on here.</summary>
        public bool TryRestart()
        {
            StandAt(0);
            try
            {
                _simulation.Start(Setup.Copy());
                HasStarted = true;
            }
            catch (Exception error)
            {
                HasStarted = false;
                _options.Report(error);
            }
            return HasStarted;
        }

        /// <summary>
        /// Gives what the game threw, or null. The match goes on, since a loser could otherwise force its end.
        /// </summary>
        public Exception Step(EncodedFrame encoded, bool isPredicted, bool isCatchingUp)
        {
            _frame.IsPredicted = isPredicted;
            _frame.IsRepeated = IsNextRepeated;
            _frame.IsCatchingUp = isCatchingUp;
            Frame++;
            _furthest = Math.Max(_furthest, Frame);
            Exception error;
            try
            {
                _frame.Decode(encoded, _simulation.InputCodec);
                Result = _simulation.Step(_frame);
                error = _frame.InputError;
            }
            catch (Exception thrown)
            {
                error = thrown;
            }
            if (!isPredicted) ReportStepError(Frame, error);
            _stepped.Publish(_frame);
            return error;
        }

        /// <summary>The frame must be confirmed, since a wrong guess can throw where the real frame does not.</summary>
        public void ReportStepError(long frame, Exception error)
        {
            if (error == null || frame < _nextErrorFrame) return;
            _nextErrorFrame = frame + SecondsBetweenStepErrors * Setup.TickRate;
            _options.Report(error);
        }

        /// <summary>Null if the simulation computes no checksum, or has thrown.</summary>
        public ulong? Checksum()
        {
            try
            {
                return (_simulation as ICheckedSimulation)?.Checksum();
            }
            catch (Exception error)
            {
                ReportReadingError(error);
                return null;
            }
        }

        public bool TrySave(SavedState state)
        {
            try
            {
                _saved.Save(state.Begin(Frame));
                return true;
            }
            catch (Exception error)
            {
                ReportReadingError(error);
                return false;
            }
        }

        /// <summary>After false, the state is unknown until a restart.</summary>
        public bool TryRestore(SavedState state)
        {
            try
            {
                _saved.Restore(state.Open());
            }
            catch (Exception error)
            {
                _options.Report(error);
                return false;
            }
            StandAt(state.Frame);
            return true;
        }

        // A state that cannot be saved or summed would otherwise be reported for each checksum.
        private void ReportReadingError(Exception error)
        {
            if (!_hasReportedReading) _options.Report(error);
            _hasReportedReading = true;
        }

        private void StandAt(long frame)
        {
            Frame = frame;
            Result = null;
        }
    }
}
