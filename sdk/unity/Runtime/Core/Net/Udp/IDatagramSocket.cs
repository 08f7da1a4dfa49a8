using System;

namespace Parlor
{
    /// <summary>Datagrams to and from one server. No method blocks, or throws because of the network.</summary>
    internal interface IDatagramSocket : IDisposable
    {
        /// <summary>A datagram that cannot be sent now is lost.</summary>
        void Send(byte[] bytes, int count);

        /// <summary>False if none is waiting. One that does not fit is cut, or is empty.</summary>
        bool TryReceive(byte[] bytes, out int count);

        /// <summary>Starts afresh, on the network that the device has now.</summary>
        void Renew();
    }

    /// <summary>A transport beside which datagrams can reach the same server.</summary>
    internal interface IDatagramTransport
    {
        /// <summary>For a host or a port that is null, it takes that of its own connection.</summary>
        IDatagramSocket OpenDatagrams(string host, int? port);
    }
}
