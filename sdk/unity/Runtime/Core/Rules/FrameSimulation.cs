using System;
using System.Collections.Generic;

namespace Parlor.Rules
{
    /// <summary>
    /// One match of frame rules. The server and the clients all run this class, so that they cannot differ. Call
    /// <see cref="Start"/> or <see cref="Restore"/> first.
    /// </summary>
    internal sealed class FrameSimulation
    {
        private const int MaxFramesAfterCheckpoint = 128;

        private readonly UntypedFrameRules _rules;
        private readonly FrameRoom _room = new FrameRoom();
        private readonly Reader _frame = new Reader();
        private readonly Reader _input = new Reader();

        /// <summary>The indexes of the inputs of this frame for which `Apply` has thrown.</summary>
        private readonly List<int> _failed = new List<int>();
        private int _applyingIndex;

        // Saving before each input would be slow, so a failed one is undone by running these frames again.
        // Each is stored after the indexes of its failed inputs.
        private readonly Writer _framesAfterCheckpoint = new Writer();
        private readonly List<int> _failedBefore = new List<int>();
        private Writer _checkpoint;
        private long _checkpointFrame;

        // A save can throw, so it goes here and replaces the checkpoint only when it is whole.
        private Writer _nextCheckpoint;

        public FrameSimulation(UntypedFrameRules rules, int maxSavedBytes = int.MaxValue)
        {
            _rules = rules;
            _checkpoint = NewCheckpoint(maxSavedBytes);
            _nextCheckpoint = NewCheckpoint(maxSavedBytes);
        }

        /// <summary>A step or a restore may replace the object.</summary>
        public object State { get; private set; }

        /// <summary>The last frame that has run, or 0.</summary>
        public long Frame => _room.Frame;

        /// <summary>Null until the rules finish the match. Later frames change only <see cref="Frame"/>.</summary>
        public MatchResult Result => _room.Result;

        /// <summary>The frame in which the rules finished the match, or 0.</summary>
        public long FinishedAt => _room.FinishedAt;

        /// <summary>The first exception of `Apply` in the last step, or null.</summary>
        public Exception InputError { get; private set; }

        /// <summary>The seat whose input is being applied, or has just thrown. Otherwise it is null.</summary>
        public int? ApplyingSeat { get; private set; }

        /// <summary>It runs before each method of the rules in a frame. The server renews its limits here.</summary>
        public Action BeforeCall { get; set; }

        /// <summary>Options that do not fit their class throw `bad_value`.</summary>
        public void Start(long seed, int seats, int teams, Reader options)
        {
            _room.Start(seed, seats, teams);
            State = _rules.Setup(options, _room);
            SaveCheckpoint();
        }

        /// <summary>
        /// Runs the next frame, given as in a `frame` push. An input for which `Apply` throws is undone and skipped. If
        /// `OnLeave` or `Tick` throws, the frame ends there and the exception comes out. The next frame may follow.
        /// </summary>
        public void Step(byte[] bytes, int start, int count)
        {
            InputError = null;
            _failed.Clear();
            try
            {
                while (!TryRun(_frame.Open(bytes, start, count))) Rewind();
            }
            finally
            {
                foreach (int index in _failed) _framesAfterCheckpoint.Integer(index);
                _framesAfterCheckpoint.Raw(bytes, start, count);
                if (_failed.Count > 0 || Frame - _checkpointFrame >= MaxFramesAfterCheckpoint) RenewCheckpoint();
            }
        }

        /// <summary>
        /// A judge calls this in place of <see cref="Step"/>, since it can keep an input from the clients. Any
        /// exception of the rules comes out, and the match must then be restored.
        /// </summary>
        public void StepOrThrow(Reader frame) => Run(frame, skipped: null);

        /// <summary>The bytes are good until the next call to this object. Their SHA-256 is the checksum.</summary>
        public ArraySegment<byte> Save()
        {
            if (_checkpointFrame != Frame) SaveCheckpoint();
            return new ArraySegment<byte>(_checkpoint.Bytes, 0, _checkpoint.Length);
        }

        /// <summary>Takes what any simulation of the same rules has saved.</summary>
        public void Restore(ArraySegment<byte> saved)
        {
            _checkpoint.Length = 0;
            _checkpoint.Raw(saved.Array, saved.Offset, saved.Count);
            RestoreCheckpoint();
            _checkpointFrame = Frame;
            _framesAfterCheckpoint.Length = 0;
        }

        private static Writer NewCheckpoint(int maxBytes)
        {
            var checkpoint = new Writer { MaxLength = maxBytes };
            checkpoint.KeptSaving = new Saving(checkpoint);
            return checkpoint;
        }

        private bool TryRun(Reader frame)
        {
            try
            {
                Run(frame, _failed);
                return true;
            }
            catch (Exception error) when (ApplyingSeat != null)
            {
                InputError = InputError ?? error;
                _failed.Add(_applyingIndex);
                return false;
            }
        }

        private void Run(Reader frame, List<int> skipped)
        {
            ApplyingSeat = null;
            bool hasLeavers = frame.ReadList() > 2;
            if (frame.ReadLong() != Frame + 1) throw new InvalidOperationException("a frame is out of order");
            _room.Frame++;
            int inputs = frame.ReadList();
            for (int index = 0; index < inputs; index++)
            {
                frame.ReadList();
                int seat = frame.ReadInt();
                frame.OpenNext(_input);
                if (skipped == null || !skipped.Contains(index)) Apply(seat, index);
            }
            if (hasLeavers) Leave(frame);
            if (BeginCall()) _rules.Tick(State, _room);
        }

        private void Apply(int seat, int index)
        {
            if (!BeginCall()) return;
            ApplyingSeat = seat;
            _applyingIndex = index;
            _rules.Apply(State, seat, _input, _room);
            ApplyingSeat = null;
        }

        private void Leave(Reader frame)
        {
            for (int count = frame.ReadList(); count > 0; count--)
            {
                int seat = frame.ReadInt();
                if (!BeginCall()) continue;
                _room.MarkLeft(seat);
                _rules.OnLeave(State, seat, _room);
            }
        }

        /// <summary>Gives false once the match has finished.</summary>
        private bool BeginCall()
        {
            BeforeCall?.Invoke();
            return Result == null;
        }

        /// <summary>Goes back to the end of the last whole frame.</summary>
        private void Rewind()
        {
            RestoreCheckpoint();
            Reader frames = _framesAfterCheckpoint.ToReader();
            if (frames.IsAtEnd) return;
            while (!frames.IsAtEnd) RunAgain(frames);
            RenewCheckpoint();
        }

        private void RunAgain(Reader frames)
        {
            _failedBefore.Clear();
            while (frames.Next == ValueKind.Integer) _failedBefore.Add(frames.ReadInt());
            frames.OpenNext(_frame);
            try
            {
                Run(_frame, _failedBefore);
            }
            catch (Exception)
            {
                // The frame ended at the same place when it first ran, and the exception came out then.
            }
        }

        private void RenewCheckpoint()
        {
            try
            {
                SaveCheckpoint();
            }
            catch (Exception)
            {
                // The old checkpoint and the frames after it give the same state. Whoever calls Save sees the fault.
            }
        }

        private void SaveCheckpoint()
        {
            Writer saved = _nextCheckpoint;
            saved.Length = 0;
            _room.Save(saved);
            _rules.Save(State, saved);
            _nextCheckpoint = _checkpoint;
            _checkpoint = saved;
            _checkpointFrame = Frame;
            _framesAfterCheckpoint.Length = 0;
        }

        private void RestoreCheckpoint()
        {
            Reader saved = _checkpoint.ToReader();
            _room.Restore(saved);
            State = _rules.Restore(saved);
        }
    }
}
