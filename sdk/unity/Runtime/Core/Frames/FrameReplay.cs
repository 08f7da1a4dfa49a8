using System;

namespace Parlor
{
    public static class FrameReplay
    {
        /// <summary>`match` is the id of a finished match, as in `Room.MatchId` or a player's history.</summary>
        public static FrameReplay<TInput> Of<TInput>(Client client, ISimulation<TInput> simulation, string match) =>
            new FrameReplay<TInput>(client, simulation, match);
    }

    /// <summary>Runs a simulation on the stored frames of a finished match. It needs no room.</summary>
    public sealed class FrameReplay<TInput>
    {
        private readonly Client _client;
        private readonly ISimulation<TInput> _simulation;
        private readonly string _match;
        private readonly FrameQueue _frames = new FrameQueue();
        private Stepper<TInput> _stepper;
        private long? _nextPage = 1;
        private bool _isFetching;
        private double _position;
        private double _updatedAt;

        // The frames up to this one are skipped over by a seek.
        private long _soughtFrame;

        internal FrameReplay(Client client, ISimulation<TInput> simulation, string match)
        {
            _client = client;
            _simulation = simulation ?? throw new ArgumentNullException(nameof(simulation));
            _match = match;
            Started = new Topic<MatchSetup>(client.Options);
            Stepped = new Topic<Frame<TInput>>(client.Options);
        }

        public Topic<MatchSetup> Started { get; }

        public Topic<Frame<TInput>> Stepped { get; }

        /// <summary>1 is real time, and 0 is a pause.</summary>
        public double Speed { get; set; } = 1;

        /// <summary>An update starts no further frame after this long.</summary>
        public double BudgetMs { get; set; } = 8;

        /// <summary>The first page has come, and the simulation has started.</summary>
        public bool HasMatch => _stepper?.HasStarted == true;

        /// <summary>The last frame that has run, or 0.</summary>
        public long Frame => _stepper?.Frame ?? 0;

        /// <summary>From 0 to 1. Draw this far from the state before the last frame to the state after it.</summary>
        public double Fraction => Frame == 0 ? 1 : Math.Max(0, Math.Min(_position - (Frame - 1), 1));

        /// <summary>What the simulation has ended the match with, or null. A forfeit ends it without one.</summary>
        public MatchResult Result => _stepper?.Result;

        public bool IsAtEnd => HasMatch && (Result != null || (_nextPage == null && Frame >= _frames.Last));

        /// <summary>Why the frames cannot be fetched, or null. It also goes to `OnError`.</summary>
        public ParlorException Error { get; private set; }

        /// <summary>The next updates go to this frame. To go back, they run the match again from its start.</summary>
        public void Seek(long frame) => _position = _soughtFrame = Math.Max(0, frame);

        /// <summary>Runs the frames that are due. Call it once before you draw.</summary>
        public void Update()
        {
            double now = _client.Clock.LocalMs;
            double elapsedMs = Math.Min(now - _updatedAt, FrameClock.JumpMs);
            _updatedAt = now;
            if (_stepper?.TryBegin() == true) Run(now, elapsedMs);
            if (_nextPage != null && !_isFetching && Error == null && _frames.Count < FrameSource.MaxWaiting) Fetch();
        }

        private void Run(double now, double elapsedMs)
        {
            if (Frame > Math.Ceiling(_position))
            {
                // A page that is on its way would leave a gap.
                if (_isFetching) return;
                _stepper = new Stepper<TInput>(_simulation, _stepper.Setup, Started, Stepped, _client.Options);
                if (!_stepper.TryBegin()) return;
                _frames.DropBefore(long.MaxValue);
                _nextPage = 1;
            }

            // Time stands still while frames are due that have not run.
            if (Frame >= _position && Speed > 0) _position += Speed * elapsedMs * _stepper.Setup.TickRate / 1000;
            while (Frame < _position && Result == null && _frames.Find(Frame + 1) is EncodedFrame next)
            {
                _stepper.Step(next, isPredicted: false, isCatchingUp: next.Number <= _soughtFrame);
                if (_client.Clock.LocalMs - now >= BudgetMs) return;
            }
        }

        private void Fetch()
        {
            _isFetching = true;
            _client.Call(Requests.MatchFrames(_match, _nextPage).ReadAs(RawMatchPage.Codec)).Then(
                Add,
                error =>
                {
                    Error = error;
                    _isFetching = false;
                    _client.Options.Report(error);
                });
        }

        private void Add(RawMatchPage page)
        {
            _isFetching = false;
            _nextPage = page.Next;
            foreach (ArraySegment<byte> frame in page.Frames) _frames.Add(frame);
            _stepper = _stepper ?? new Stepper<TInput>(_simulation, page.Setup, Started, Stepped, _client.Options);
        }
    }
}
