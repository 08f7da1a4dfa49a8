#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Parlor
{
    /// <summary>
    /// Connects to whichever of a host's addresses answers first, each with a head start on the next.
    /// </summary>
    internal sealed class Dialer : IDisposable
    {
        private const int HeadStartMs = 250;

        private readonly string _host;
        private readonly int _port;
        private readonly Task<IPAddress[]> _addresses;
        private readonly List<IAsyncResult> _attempts = new List<IAsyncResult>();
        private readonly Stopwatch _sinceAttempt = new Stopwatch();
        private int _tried;
        private string _cause = "it has no address";

        public Dialer(string host, int port, Task<IPAddress[]> addresses)
        {
            _host = host;
            _port = port;
            _addresses = addresses;
        }

        public ParlorException Failure { get; private set; }

        /// <summary>The address that answered; until then, null.</summary>
        public IPAddress Remote { get; private set; }

        /// <summary>Gives the socket, which is then the caller's, or null while there is none.</summary>
        public Socket Poll()
        {
            if (!_addresses.IsCompleted) return null;
            if (_addresses.IsFaulted) return Fail(_addresses.Exception.GetBaseException().Message);
            try
            {
                int finished = _attempts.FindIndex(attempt => attempt.IsCompleted);
                if (finished >= 0) return Finish(finished);
                if (_tried == _addresses.Result.Length) return _attempts.Count == 0 ? Fail(_cause) : null;
                if (_attempts.Count == 0 || _sinceAttempt.ElapsedMilliseconds >= HeadStartMs)
                {
                    Begin(_addresses.Result[_tried++]);
                }
            }
            catch (SocketException error)
            {
                _cause = error.Message;
            }
            return null;
        }

        public void Dispose()
        {
            foreach (IAsyncResult attempt in _attempts) ((Socket)attempt.AsyncState).Dispose();
            _attempts.Clear();
        }

        private void Begin(IPAddress address)
        {
            _sinceAttempt.Restart();
            var socket = new Socket(address.AddressFamily, SocketType.Stream, ProtocolType.Tcp);
            try
            {
                _attempts.Add(socket.BeginConnect(new IPEndPoint(address, _port), null, socket));
            }
            catch (SocketException)
            {
                socket.Dispose();
                throw;
            }
        }

        private Socket Finish(int index)
        {
            IAsyncResult attempt = _attempts[index];
            var socket = (Socket)attempt.AsyncState;
            _attempts.RemoveAt(index);
            try
            {
                socket.EndConnect(attempt);
                socket.Blocking = false;
                socket.NoDelay = true;
                Remote = ((IPEndPoint)socket.RemoteEndPoint).Address;
            }
            catch (SocketException)
            {
                socket.Dispose();
                throw;
            }
            Dispose();
            return socket;
        }

        private Socket Fail(string cause)
        {
            Failure = new ParlorException("unreachable", $"no server answers at {_host}, port {_port}: {cause}");
            return null;
        }
    }
}
#endif
