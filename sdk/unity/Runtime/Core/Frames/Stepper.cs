using System;

namespace Parlor
{
    /// <summary>Makes every call to a simulation in one match, and knows the frame at which it stands.</summary>
    internal sealed class Stepper<TInput>
    {
        private readonly ISimulation<TInput> _simulation;
        private readonly ISavedSimulation _saved;
        private readonly Topic<MatchSetup> _started;
        private readonly Topic<Frame<TInput>> _stepped;
        private readonly ClientOptions _options;
        private readonly Frame<TInput> _frame = new Frame<TInput>();
        private long _furthest;
        private bool _hasTriedToStart;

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

        /// <summary>That frame threw.</summary>
        public bool HasFailed { get; private set; }

        public bool IsNextRepeated => Frame < _furthest;

        public bool CanSave => _saved != null;

        /// <summary>Null unless the simulation computes a checksum.</summary>
        public ICheckedSimulation Checked => _simulation as ICheckedSimulation;

        /// <summary>Starts the simulation at the first call. False if that threw, as bad options can make it.</summary>
        public bool TryBegin()
        {
            if (_hasTriedToStart) return HasStarted;
            _hasTriedToStart = true;
            try
            {
                Restart();
            }
            catch (Exception error)
            {
                _options.Report(error);
                return false;
            }
            HasStarted = true;
            _started.Publish(Setup);
            return true;
        }

        public void Restart()
        {
            _simulation.Start(Setup);
            StandAt(0);
        }

        public void Step(EncodedFrame encoded, bool isPredicted, bool isCatchingUp)
        {
            _frame.IsPredicted = isPredicted;
            _frame.IsRepeated = IsNextRepeated;
            _frame.IsCatchingUp = isCatchingUp;
            Frame++;
            _furthest = Math.Max(_furthest, Frame);
            try
            {
                _frame.Decode(encoded, _simulation.InputCodec);
                Result = _simulation.Step(_frame);
            }
            catch (Exception error)
            {
                HasFailed = true;
                Result = new MatchResult { Reason = "game_error" };
                if (!isPredicted) _options.Report(error);
                return;
            }
            if (_frame.InputError != null && !_frame.IsRepeated) _options.Report(_frame.InputError);
            _stepped.Publish(_frame);
        }

        public void Save(SavedState state) => _saved.Save(state.Begin(Frame));

        public void Restore(SavedState state)
        {
            _saved.Restore(state.Open());
            StandAt(state.Frame);
        }

        private void StandAt(long frame)
        {
            Frame = frame;
            Result = null;
            HasFailed = false;
        }
    }
}
