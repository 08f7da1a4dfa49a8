#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Parlor
{
    /// <summary>
    /// A connected socket, because sending to an address and receiving from one allocate. It takes every error for a
    /// loss: many only report an ICMP message, which anyone can forge, and its owner renews a socket that stays silent.
    /// </summary>
    internal sealed class UdpSocket : IDatagramSocket
    {
        private readonly Func<Task<IPAddress[]>> _resolve;
        private readonly int _port;
        private readonly AddressFamily _preferred;

        // Null unless a socket is to be opened when it ends.
        private Task<IPAddress[]> _lookup;
        private Socket _socket;
        private bool _hasReceived;
        private int _failedAddresses;

        /// <summary>Addresses of the family `preferred` are tried first.</summary>
        public UdpSocket(Func<Task<IPAddress[]>> resolve, int port, AddressFamily preferred)
        {
            _resolve = resolve;
            _port = port;
            _preferred = preferred;
            _lookup = resolve();
        }

        public void Send(byte[] bytes, int count)
        {
            if (_lookup?.IsCompleted == true) Open();
            if (_socket == null) return;
            try
            {
                // Mono's Send spins while a socket has no room. Its Poll allocates once an error has cleared
                // `Connected`.
                if (_socket.Connected && !_socket.Poll(0, SelectMode.SelectWrite)) return;
                _socket.Send(bytes, 0, count, SocketFlags.None, out SocketError _);
            }
            catch (SocketException)
            {
                Close();
            }
        }

        public bool TryReceive(byte[] bytes, out int count)
        {
            count = 0;
            if (_socket == null) return false;
            int received = _socket.Receive(bytes, 0, bytes.Length, SocketFlags.None, out SocketError error);
            // Windows reports a datagram that does not fit, where other systems cut it.
            if (error != SocketError.Success) return error == SocketError.MessageSize;
            _hasReceived = true;
            count = received;
            return true;
        }

        public void Renew()
        {
            if (_lookup != null) return;
            if (!_hasReceived) _failedAddresses++;
            _lookup = _resolve();
        }

        public void Dispose()
        {
            _lookup = null;
            Close();
        }

        private void Open()
        {
            Task<IPAddress[]> lookup = _lookup;
            _lookup = null;
            if (lookup.Exception != null) return;
            Close();
            _hasReceived = false;
            IPAddress[] addresses = lookup.Result.OrderBy(address => address.AddressFamily != _preferred).ToArray();
            for (int tries = 0; tries < addresses.Length; tries++)
            {
                if (TryConnect(addresses[_failedAddresses % addresses.Length])) return;
                _failedAddresses++;
            }
        }

        private bool TryConnect(IPAddress address)
        {
            try
            {
                _socket = new Socket(address.AddressFamily, SocketType.Dgram, ProtocolType.Udp);
                _socket.Connect(new IPEndPoint(address, _port));
                _socket.Blocking = false;
                return true;
            }
            catch (SocketException)
            {
                Close();
                return false;
            }
        }

        private void Close()
        {
            _socket?.Dispose();
            _socket = null;
        }
    }
}
#endif
