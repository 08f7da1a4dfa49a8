using System;

namespace Parlor.Tests
{
    /// <summary>Real connections to a server, which fail on demand.</summary>
    internal sealed class FaultyNetwork
    {
        private readonly Func<ITransport> _connect;
        private Connection _current;

        public FaultyNetwork(Server server) : this(server.Connect)
        {
        }

        public FaultyNetwork(Func<ITransport> connect)
        {
            _connect = connect;
        }

        public int Links { get; private set; }

        /// <summary>Both ways together, on all links.</summary>
        public long BytesCarried { get; private set; }

        /// <summary>While true, connections fail.</summary>
        public bool IsDown { get; set; }

        /// <summary>While true, whatever is sent either way vanishes, a close included.</summary>
        public bool IsSilent { get; set; }

        /// <summary>New connections hold back all bytes for half of this, each way.</summary>
        public int RoundTripMs { get; set; }

        public ITransport Connect()
        {
            Links++;
            ITransport real = RoundTripMs == 0 ? _connect() : new DelayedTransport(_connect(), RoundTripMs / 2);
            return _current = new Connection(this, real);
        }

        /// <summary>Closes the connection once it has carried this many more bytes, both ways together.</summary>
        public void Cut(int after = 0) => _current.Allowance = after;

        private sealed class Connection : ITransport
        {
            private readonly FaultyNetwork _network;
            private readonly ITransport _real;

            public Connection(FaultyNetwork network, ITransport real)
            {
                _network = network;
                _real = real;
            }

            public long Allowance { get; set; } = long.MaxValue;

            public ParlorException Failure =>
                IsCut ? new ParlorException("disconnected", "cut") : _network.IsSilent ? null : _real.Failure;

            private bool IsCut => Allowance == 0 || _network.IsDown;

            public int Send(byte[] bytes, int start, int count) =>
                _network.IsSilent ? count : Carry(allowed => _real.Send(bytes, start, allowed), count);

            public int Receive(byte[] bytes, int start, int count) =>
                _network.IsSilent ? 0 : Carry(allowed => _real.Receive(bytes, start, allowed), count);

            public void KeepAlive(byte[] frame, int silenceMs)
            {
            }

            public void Dispose() => _real.Dispose();

            private int Carry(Func<int, int> transfer, int count)
            {
                int carried = IsCut ? 0 : transfer((int)Math.Min(count, Allowance));
                Allowance -= carried;
                _network.BytesCarried += carried;
                return carried;
            }
        }
    }
}
