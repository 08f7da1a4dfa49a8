using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Parlor
{
    /// <summary>
    /// A request on its way. Await it, give it callbacks, or yield it from a coroutine. It ends exactly once, on the
    /// thread that polls. One that ends by timeout or cancellation may still have taken effect.
    /// </summary>
    public abstract class Call : IEnumerator
    {
        private readonly ClientOptions _options;
        private readonly List<Action<Call>> _callbacks = new List<Action<Call>>();
        private readonly double _startedAt;
        private double _timeoutMs;
        private CancellationToken _cancellation;
        private bool _failureHandled;

        internal Call(string route, Value args, ClientOptions options)
        {
            Route = route;
            _options = options;
            _startedAt = options.Clock();
            _timeoutMs = options.CallTimeoutMs;
            try
            {
                Codecs.Any.Write(Args, args ?? new Value());
            }
            catch (ParlorException error)
            {
                ArgsError = error;
            }
        }

        public string Route { get; }

        public bool IsDone { get; private set; }

        /// <summary>Why it failed, once it is done; otherwise null.</summary>
        public ParlorException Error => IsDone ? Failure : null;

        object IEnumerator.Current => null;

        internal Writer Args { get; } = new Writer();

        /// <summary>Why the arguments cannot be sent, or null.</summary>
        internal ParlorException ArgsError { get; }

        /// <summary>
        /// Set if the call is not sent itself, but made of other calls. Each step is such a call, or null to wait for
        /// the next poll. The steps fail the call by throwing.
        /// </summary>
        internal IEnumerator<Call> Steps { get; set; }

        /// <summary>Given when it is first sent, because only a welcome tells which ids are free.</summary>
        internal long Id { get; set; }

        /// <summary>It has its outcome, though its callbacks may still be waiting for their turn.</summary>
        internal bool IsSettled { get; private set; }

        private ParlorException Failure { get; set; }

        bool IEnumerator.MoveNext()
        {
            _failureHandled = true;
            return !IsDone;
        }

        void IEnumerator.Reset() => throw new NotSupportedException();

        /// <summary>The reason to give up on it, if there is one. `outage` is why the link is down, or null.</summary>
        internal ParlorException Expiry(double now, ParlorException outage = null)
        {
            if (_cancellation.IsCancellationRequested)
            {
                return new ParlorException("cancelled", Route + " was cancelled");
            }
            if (now - _startedAt < _timeoutMs) return null;
            string cause = outage == null ? "" : ": " + outage.Message;
            return new ParlorException("timeout", $"{Route} got no answer in time{cause}");
        }

        /// <summary>Null is success. False if it already had an outcome.</summary>
        internal bool Settle(ParlorException failure)
        {
            if (IsSettled) return false;
            IsSettled = true;
            Failure = failure;
            return true;
        }

        internal void Finish(bool quietly)
        {
            IsDone = true;
            foreach (Action<Call> callback in _callbacks) _options.Run(callback, this);
            _callbacks.Clear();
            if (Failure == null || _failureHandled || quietly || Failure.Code == "cancelled") return;
            _options.Report(
                new ParlorException(Failure.Code, $"{Route} failed with {Failure.Code}: {Failure.Message}"));
        }

        internal abstract void ReadResult(Reader reader);

        internal void WhenDone(Action<Call> callback, bool handlesFailure)
        {
            _failureHandled |= handlesFailure;
            if (IsDone) _options.Run(callback, this);
            else _callbacks.Add(callback);
        }

        internal void SetTimeout(double ms) => _timeoutMs = ms;

        internal void SetCancellation(CancellationToken cancellation) => _cancellation = cancellation;
    }

    public sealed class Call<T> : Call
    {
        private readonly Codec<T> _codec;
        private readonly Action<T> _accepted;
        private T _result;

        /// <summary>`accepted` hears of success even if the caller has given up by then.</summary>
        internal Call(string route, Value args, Codec<T> codec, Action<T> accepted, ClientOptions options)
            : base(route, args, options)
        {
            _codec = codec;
            _accepted = accepted;
        }

        /// <summary>Throws the error if the call failed.</summary>
        public T Result
        {
            get
            {
                if (!IsDone) throw new InvalidOperationException("the call has not ended: await it, or use Then");
                return Error == null ? _result : throw new ParlorException(Error.Code, Error.Message);
            }
        }

        /// <summary>Without `failed`, a failure goes to <see cref="ClientOptions.OnError"/>.</summary>
        public Call<T> Then(Action<T> succeeded, Action<ParlorException> failed = null)
        {
            WhenDone(
                call =>
                {
                    if (call.Error == null) succeeded?.Invoke(_result);
                    else failed?.Invoke(call.Error);
                },
                failed != null);
            return this;
        }

        /// <summary>Replaces <see cref="ClientOptions.CallTimeoutMs"/> for this call.</summary>
        public Call<T> Timeout(double ms)
        {
            SetTimeout(ms);
            return this;
        }

        /// <summary>The token may be cancelled from any thread. The call then ends in the next poll.</summary>
        public Call<T> CancelWith(CancellationToken cancellation)
        {
            SetCancellation(cancellation);
            return this;
        }

        public Awaiter GetAwaiter() => new Awaiter(this);

        internal void SetResult(T result) => _result = result;

        internal override void ReadResult(Reader reader)
        {
            _codec.Read(reader, ref _result);
            _accepted?.Invoke(_result);
        }

        public readonly struct Awaiter : INotifyCompletion
        {
            private readonly Call<T> _call;

            internal Awaiter(Call<T> call)
            {
                _call = call;
            }

            public bool IsCompleted => _call.IsDone;

            public T GetResult() => _call.Result;

            public void OnCompleted(Action continuation) => _call.WhenDone(_ => continuation(), true);
        }
    }
}
