using System;
using System.Linq;

namespace Parlor
{
    /// <summary>One match in a runner. It decides which frames run when, and which of them are confirmed.</summary>
    internal sealed class LiveMatch<TInput>
    {
        /// <summary>With fewer frames missing than this, a snapshot would save little.</summary>
        public const int SnapshotGapFrames = 300;

        // A client that is catching up would flood the server with checksums older than this many intervals.
        private const int ChecksumBacklog = 8;

        private readonly Client _client;
        private readonly Room _room;
        private readonly FrameOptions _options;
        private readonly Topic<long> _inputDue;
        private readonly Stepper<TInput> _stepper;
        private readonly FrameClock _clock;
        private readonly SavedState _scratch = new SavedState();
        private readonly Writer _message = new Writer();
        private readonly int _checksumInterval;
        private readonly int _catchUpFrames;

        // A watcher has neither of these, and a seat has a prediction only if the options ask for it.
        private readonly Reporter _reporter;
        private readonly Prediction<TInput> _prediction;

        private FrameSource _source;
        private SnapshotDownload _download;
        private bool _maySeekSnapshot = true;

        public LiveMatch(Client client, Stepper<TInput> stepper, FrameOptions options, Topic<long> inputDue)
        {
            _client = client;
            _room = client.Room;
            _stepper = stepper;
            _checksumInterval = _room.View()["checksum_interval"].AsInt();
            _options = options;
            _inputDue = inputDue;
            _source = new FrameSource(client);
            _clock = new FrameClock(TickRate);
            _catchUpFrames = (int)Math.Ceiling(FrameClock.JumpMs * TickRate / 1000);
            Newest = _room.Tick;
            if (_room.Seat == null) return;
            _reporter = new Reporter(client);
            if (options.MaxPredictedFrames == 0) return;
            _prediction = new Prediction<TInput>(stepper, _room.Seat.Value, options);
        }

        public bool HasStarted => _stepper.HasStarted;

        public long Frame => _stepper.Frame;

        public long Confirmed { get; private set; }

        /// <summary>The last frame that the server is known to have made.</summary>
        public long Newest { get; private set; }

        public int Rollbacks { get; private set; }

        public MatchResult Result => Frame == Confirmed ? _stepper.Result : null;

        public double Fraction => Frame == 0 ? 1 : Math.Max(0, Math.Min(_clock.Position - (Frame - 1), 1));

        public bool IsCatchingUp => Result == null && Confirmed < Newest && Frame < _clock.Position - _catchUpFrames;

        private int TickRate => _stepper.Setup.TickRate;

        private bool IsPlaying => _room.Phase == Phase.Playing;

        private bool TakesInput => _reporter != null && IsPlaying && Result == null;

        private bool IsPredicting => _prediction?.IsStopped == false && IsPlaying;

        private double Now => _client.Clock.LocalMs;

        public void Pushed(ArraySegment<byte> frame)
        {
            Newest = Math.Max(Newest, _room.Tick);
            _clock.Arrived(Newest, Now);
            if (Result == null) _source.Pushed(frame);
        }

        public void ViewReplaced()
        {
            Newest = Math.Max(Newest, _room.Tick);
            _maySeekSnapshot = true;
            _clock.Restart();
            _source.Resume();
            _prediction?.Inputs.ForgetSent();
            _reporter?.ReportAgain();
        }

        public void WantSnapshot(long frame)
        {
            if (_reporter != null) _reporter.SnapshotWanted = frame;
        }

        public bool Send(Writer input)
        {
            if (!TakesInput || IsWaitingForSeats()) return false;
            if (_prediction == null) return _client.Notify("room.input", input.Written, RawCodec.Instance);

            // The server holds an input for at most a second.
            long frame = Math.Min(Frame + 1 + _prediction.Lead.DelayFrames, Newest + TickRate);
            frame = Math.Max(frame, Math.Max(Newest + 1, _prediction.Inputs.LastSentFor));
            _message.Length = 0;
            _message.List(2).Integer(frame).Raw(input.Bytes, 0, input.Length);
            if (!_client.Notify("room.input_at", _message.Written, RawCodec.Instance)) return false;
            _prediction.Inputs.Sent(frame, input);
            return true;
        }

        public void Update()
        {
            double start = Now;
            if (!_stepper.TryBegin()) return;

            // The patch that ends a match has its last frame, even if that was never pushed.
            if (!IsPlaying) Newest = Math.Max(Newest, _room.Tick);
            AdvanceClock(start);
            long shown = Frame;
            CheckGuesses();
            if (Result == null && !IsWaitingForSnapshot())
            {
                // After a rollback, the picture must not go back for want of time.
                while (Frame < shown && TryStep())
                {
                }
                while (Frame < _clock.Position && TryStep() && Now - start < _options.BudgetMs)
                {
                }
                if (Result == null) _source.Fetch(Confirmed + 1, Newest);
            }
            if (Result != null && IsPlaying) _reporter?.SendResult(Confirmed, Result);
        }

        // Inputs that were sent during this wait would all go into the first frame.
        private bool IsWaitingForSeats()
        {
            if (Newest > 0) return false;
            Value loading = _room.View()["loading"];
            return !loading.IsNull && loading.AsList().Count > 0;
        }

        private void AdvanceClock(double now)
        {
            if (!IsPredicting)
            {
                _clock.Advance(now, Newest, 0, 0);
                return;
            }
            _prediction.Lead.Update(now, _client.Clock.RoundTripMs, _clock.JitterMs);
            _clock.Advance(now, Newest, _prediction.Lead.Frames, _prediction.MaxFrames);
        }

        /// <summary>Confirms the right guesses, and goes back to before the first wrong one.</summary>
        private void CheckGuesses()
        {
            while (Confirmed < Frame)
            {
                EncodedFrame frame = _source.Find(Confirmed + 1);
                if (frame != null && _prediction.TryConfirm(frame))
                {
                    Confirm(frame);
                    continue;
                }
                bool neverComes = !IsPlaying && Confirmed == Newest;
                if (frame == null && !neverComes) return;
                if (!_prediction.TryRollBack(Confirmed)) Restart();
                Rollbacks++;
            }
        }

        private bool TryStep()
        {
            if (!HasStarted || _stepper.Result != null) return false;
            EncodedFrame frame = Frame == Confirmed ? _source.Find(Frame + 1) : null;
            bool mayPredict = IsPredicting && Confirmed == Newest && Frame - Confirmed < _prediction.MaxFrames;
            if (frame == null && !(mayPredict && _prediction.TrySave())) return false;

            bool isCatchingUp = IsCatchingUp;
            if (TakesInput && !isCatchingUp && !_stepper.IsNextRepeated) _inputDue.Publish(Frame + 1);
            if (frame == null)
            {
                _prediction.Step();
                return true;
            }

            // The handlers of this step must already see it as confirmed.
            Confirmed = frame.Number;
            _stepper.Step(frame, isPredicted: false, isCatchingUp: isCatchingUp);
            Confirm(frame);
            return true;
        }

        private void Confirm(EncodedFrame frame)
        {
            Confirmed = frame.Number;
            if (_prediction?.Inputs.Confirm(frame) == true) _prediction.Lead.InputWasLate(Now);

            // The frame that ends the match has no checksum, so no snapshot is of a match that is over.
            bool isDue = Confirmed % _checksumInterval == 0 && TakesInput;
            if (isDue && Newest - Confirmed <= Math.Max(TickRate, ChecksumBacklog * _checksumInterval)) SendChecksum();
        }

        private void SendChecksum()
        {
            if (Frame > Confirmed)
            {
                _reporter.SendChecksum(_prediction.StateAfter(Confirmed));
            }
            else if (_stepper.CanSave)
            {
                if (_stepper.TrySave(_scratch)) _reporter.SendChecksum(_scratch);
            }
            else if (_stepper.Checksum() is ulong checksum)
            {
                _reporter.SendChecksum(Confirmed, checksum);
            }
        }

        private bool IsWaitingForSnapshot()
        {
            if (_maySeekSnapshot && _download == null)
            {
                _maySeekSnapshot = false;
                long missing = Newest - _source.FirstMissing(Confirmed + 1);
                bool helps = _stepper.CanSave && missing > SnapshotGapFrames;
                if (helps) _download = new SnapshotDownload(_client, Frame);
            }
            if (_download == null) return false;
            if (!_download.IsDone) return true;
            SavedState snapshot = _download.Snapshot;
            _download = null;
            if (snapshot?.Frame > Frame && !TryRestore(snapshot)) Restart();
            return false;
        }

        private bool TryRestore(SavedState snapshot)
        {
            if (!_stepper.TryRestore(snapshot) || !_stepper.TrySave(_scratch)) return false;
            Confirmed = Frame;
            if (_scratch.Bytes.SequenceEqual(snapshot.Bytes)) return true;
            _client.Options.Report(
                new ParlorException("bad_snapshot", "after Restore, Save wrote other bytes than it had read"));
            return false;
        }

        /// <summary>The state cannot be trusted, so the match runs again from its first frame.</summary>
        private void Restart()
        {
            _stepper.TryRestart();
            _source = new FrameSource(_client);
            Confirmed = 0;
        }
    }
}
