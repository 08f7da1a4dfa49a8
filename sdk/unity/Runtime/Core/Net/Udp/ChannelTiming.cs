using System;

namespace Parlor
{
    /// <summary>Whether a channel works, when it sends, and when it takes a new socket.</summary>
    internal sealed class ChannelTiming
    {
        private const double WorksMs = 250;
        private const double IntervalMs = 50;
        private const double BackedOffIntervalMs = 100;

        // After this much silence, UDP is probably blocked.
        private const double BlockedMs = 2000;
        private const double BlockedIntervalMs = 250;

        private const double HighLoss = 0.25;
        private const double LowLoss = 0.12;
        private const int MaxDivisor = 4;

        // The wait doubles, so that a challenge has time to be answered on any network.
        private const double FirstRenewalMs = 1000;
        private const double LongestRenewalMs = 16000;

        private double _heardAt = double.NegativeInfinity;
        private double _sentAt = double.NegativeInfinity;
        private double _silentSince;
        private double _renewalMs;
        private double _renewAt;

        // One message in this many gets a datagram at once.
        private int _divisor = 1;
        private int _heldMessages;

        public ChannelTiming(double now)
        {
            RestartSilence(now);
        }

        public bool Works(double now) => now - _heardAt < WorksMs;

        /// <summary>
        /// The server has had a newer datagram. True after a long silence, whose loss says nothing of the network now.
        /// </summary>
        public bool Heard(double now)
        {
            bool startsAfresh = now - _heardAt >= BlockedMs;
            if (startsAfresh) _divisor = 1;
            _heardAt = now;
            RestartSilence(now);
            return startsAfresh;
        }

        /// <summary>Silence counts only while the client sends.</summary>
        public void RestartSilence(double now)
        {
            _silentSince = now;
            _renewalMs = FirstRenewalMs;
            _renewAt = now + _renewalMs;
        }

        public void AdaptTo(double loss)
        {
            if (loss > HighLoss) _divisor = Math.Min(2 * _divisor, MaxDivisor);
            else if (loss < LowLoss) _divisor = Math.Max(_divisor / 2, 1);
        }

        /// <summary>There is a new message. False if it has to wait for a later datagram.</summary>
        public bool TakeTurn() => ++_heldMessages >= _divisor;

        public bool IsDue(double now)
        {
            if (now - _silentSince >= BlockedMs) return now - _sentAt >= BlockedIntervalMs;
            return now - _sentAt >= (_divisor == 1 ? IntervalMs : BackedOffIntervalMs);
        }

        public void Sent(double now)
        {
            _sentAt = now;
            _heldMessages = 0;
        }

        public bool TakeRenewal(double now)
        {
            if (now < _renewAt) return false;
            _renewalMs = Math.Min(2 * _renewalMs, LongestRenewalMs);
            _renewAt = now + _renewalMs;
            return true;
        }
    }
}
