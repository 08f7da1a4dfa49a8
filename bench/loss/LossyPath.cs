using System;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Threading;

namespace Parlor.Bench
{
    /// <summary>One direction of a network. It drops IP packets by chance, and delays the rest.</summary>
    internal sealed class LossyPath
    {
        private readonly BlockingCollection<KeyValuePair<double, byte[]>> _inFlight =
            new BlockingCollection<KeyValuePair<double, byte[]>>();

        private volatile float _loss;
        private long _packets;
        private long _delivered;

        public LossyPath(TunDevice from, TunDevice to, double delayMs, int seed)
        {
            new Thread(() => Take(from, delayMs, new Random(seed))) { IsBackground = true }.Start();
            new Thread(() => Deliver(to)) { IsBackground = true }.Start();
        }

        /// <summary>The share of packets that did not arrive, since loss began.</summary>
        public double MeasuredLoss => 1 - (double)(Interlocked.Read(ref _delivered) + _inFlight.Count) / _packets;

        public void BeginLoss(float share)
        {
            _loss = share;
            Interlocked.Exchange(ref _packets, _inFlight.Count);
            Interlocked.Exchange(ref _delivered, 0);
        }

        private void Take(TunDevice from, double delayMs, Random random)
        {
            while (true)
            {
                byte[] packet = from.Take();
                if (packet == null) continue;
                Interlocked.Increment(ref _packets);
                if (random.NextDouble() < _loss) continue;
                _inFlight.Add(new KeyValuePair<double, byte[]>(LossBench.NowMs + delayMs, packet));
            }
        }

        private void Deliver(TunDevice to)
        {
            foreach (KeyValuePair<double, byte[]> packet in _inFlight.GetConsumingEnumerable())
            {
                int waitMs = (int)Math.Round(packet.Key - LossBench.NowMs);
                if (waitMs > 0) Thread.Sleep(waitMs);
                if (to.TryDeliver(packet.Value)) Interlocked.Increment(ref _delivered);
            }
        }
    }
}
