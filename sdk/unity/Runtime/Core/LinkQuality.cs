namespace Parlor
{
    /// <summary>A WebSocket, TLS and offline play count as `Tcp`: they deliver everything, in order.</summary>
    public enum TransportKind { Tcp, Udp }

    /// <summary>How ticks, frames and controls are getting through.</summary>
    public readonly struct LinkQuality
    {
        internal LinkQuality(Channel channel, double jitterMs)
        {
            bool usesUdp = channel != null && channel.Works;
            Transport = usesUdp ? TransportKind.Udp : TransportKind.Tcp;
            IncomingLoss = usesUdp ? channel.IncomingLoss : 0;
            OutgoingLoss = usesUdp ? channel.OutgoingLoss : 0;
            JitterMs = jitterMs;
        }

        public TransportKind Transport { get; }

        /// <summary>The share, 0 to 1, of the server's recent datagrams that were lost. On TCP it is 0.</summary>
        public double IncomingLoss { get; }

        /// <summary>The same for the client's datagrams.</summary>
        public double OutgoingLoss { get; }

        /// <summary>
        /// How much a tick's or a frame's delay differs from that of the one before, smoothed. It includes the wait for
        /// the next poll, and is 0 in a room with neither.
        /// </summary>
        public double JitterMs { get; }
    }
}
