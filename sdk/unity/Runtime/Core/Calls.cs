using System.Collections.Generic;

namespace Parlor
{
    /// <summary>The calls that have not ended, in the order made.</summary>
    internal sealed class Calls
    {
        public const int Limit = 256;

        private static readonly Codec<WireRefusal> OptionalRefusal = Codecs.Optional(WireRefusal.Codec);

        // The first `_sent` of them have been written to the current link.
        private readonly List<Call> _unanswered = new List<Call>();
        private readonly Queue<Call> _settled = new Queue<Call>();
        private int _sent;
        private long _lastId;

        /// <summary>Some call has steps to take, and those after it wait so that they keep their order.</summary>
        public bool HasSteps => _unanswered.Exists(call => call.Steps != null);

        /// <summary>A call that is ready to be sent has not been, so a notify would overtake it.</summary>
        public bool HasUnsent => _unanswered.FindIndex(_sent, call => call.Steps == null) >= 0;

        public void Add(Call call)
        {
            if (call.ArgsError != null) Settle(call, call.ArgsError);
            else if (_unanswered.Count < Limit) _unanswered.Add(call);
            else Settle(call, new ParlorException("queue_full", $"{Limit} calls are already waiting"));
        }

        public void NumberAbove(long id)
        {
            if (id > _lastId) _lastId = id;
        }

        public void Send(Link link, double now)
        {
            while (_sent < _unanswered.Count && _unanswered[_sent].Steps == null && link.HasRoom)
            {
                Call call = _unanswered[_sent];
                ParlorException failure = call.Expiry(now) ?? Write(link, call);
                if (failure == null) _sent++;
                else Remove(_sent, failure);
            }
        }

        /// <summary>A step waits until all earlier calls are answered, because it depends on their effects.</summary>
        public void TakeStep()
        {
            if (_unanswered.Count == 0) return;
            Call call = _unanswered[0];
            if (call.Steps == null || call.Steps.Current?.IsDone == false) return;
            bool goesOn = TryStep(call, out ParlorException failure);
            // A step can report an error to a handler, which may have closed the client.
            if (call.IsSettled) return;
            if (!goesOn) Remove(0, failure);
            else if (call.Steps.Current != null) _unanswered.Insert(0, call.Steps.Current);
        }

        /// <summary>The next link gets again what this one did not answer.</summary>
        public void LinkEnded()
        {
            _sent = 0;
            _unanswered.RemoveAll(call => call.IsSettled);
        }

        /// <summary>Ignores a second answer, which a resume can bring.</summary>
        public void Answer(long id, Reader reader)
        {
            int index = 0;
            while (index < _unanswered.Count && _unanswered[index].Id != id) index++;
            if (index == _unanswered.Count || id == 0) return;
            Call call = _unanswered[index];
            ParlorException failure = OptionalRefusal.Read(reader)?.ToException();
            try
            {
                if (failure == null) call.ReadResult(reader);
            }
            catch (ParlorException error)
            {
                failure = error;
            }
            // Reading a sign-in's result runs handlers, which may have closed the client.
            index = _unanswered.IndexOf(call);
            if (index >= 0) Remove(index, failure);
        }

        /// <summary>A call that the link carries stays listed, so that its late answer is still understood.</summary>
        public void Expire(double now, ParlorException outage)
        {
            for (int index = 0; index < _unanswered.Count; index++)
            {
                Call call = _unanswered[index];
                ParlorException expiry = call.IsSettled ? null : call.Expiry(now, outage);
                if (expiry == null) continue;
                if (index < _sent) Settle(call, expiry);
                else Remove(index--, expiry);
            }
        }

        public void FailSent(ParlorException cause)
        {
            while (_sent > 0) Remove(0, cause);
        }

        public void FailAll(ParlorException cause)
        {
            while (_unanswered.Count > 0) Remove(0, cause);
        }

        /// <summary>Runs the callbacks of one call that has its outcome. False if there is none.</summary>
        public bool FinishNext(bool quietly = false)
        {
            if (_settled.Count == 0) return false;
            _settled.Dequeue().Finish(quietly);
            return true;
        }

        private static bool TryStep(Call call, out ParlorException failure)
        {
            failure = null;
            try
            {
                if (!call.Steps.MoveNext()) return false;
                failure = call.Steps.Current?.ArgsError;
                return failure == null;
            }
            catch (ParlorException error)
            {
                failure = error;
                return false;
            }
        }

        private ParlorException Write(Link link, Call call)
        {
            if (call.Id == 0) call.Id = ++_lastId;
            try
            {
                link.Call(call.Id, call.Route, call.Args);
                return null;
            }
            catch (ParlorException error)
            {
                return error;
            }
        }

        private void Remove(int index, ParlorException failure)
        {
            Settle(_unanswered[index], failure);
            _unanswered.RemoveAt(index);
            if (index < _sent) _sent--;
        }

        private void Settle(Call call, ParlorException failure)
        {
            if (call.Settle(failure)) _settled.Enqueue(call);
        }
    }
}
