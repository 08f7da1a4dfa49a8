#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Parlor
{
    /// <summary>A socket that never blocks, so without TLS the client needs no other thread.</summary>
    public sealed class TcpTransport : ITransport, IAddressed, IDatagramTransport
    {
        public const int DefaultPort = 7421;

        // Mono's Send spins until all its bytes are taken, even on a socket that does not block. So it gets only as
        // many as a writable socket has room for.
        private const int SliceBytes = 2048;

        private readonly Dialer _dialer;
        private readonly ServerAddress _address;
        private readonly CertificateCheck _check;
        private Socket _socket;
        private TlsChannel _tls;
        private ParlorException _failure;

        /// <summary>
        /// The host is a name or an IP address, perhaps with ":port", and for TLS "tls://" before it. `trusted` is the
        /// PEM text of private authorities or self-signed certificates, to trust in place of the system's authorities.
        /// </summary>
        public TcpTransport(string host, int port = DefaultPort, string trusted = null)
            : this(host, port, null, trusted)
        {
        }

        internal TcpTransport(string host, int port, Task<IPAddress[]> addresses, string trusted)
        {
            if (port < 1 || port > IPEndPoint.MaxPort) throw new ArgumentOutOfRangeException(nameof(port));
            _address = new ServerAddress(host, port);
            if (_address.Tls) _check = new CertificateCheck(_address.Host, trusted);
            else if (trusted != null) throw new ArgumentException("expected tls:// before the host", nameof(host));
            _dialer = new Dialer(_address.Host, _address.Port, addresses ?? Resolve(_address.Host));
        }

        public ParlorException Failure => _tls?.Failure ?? _failure;

        string IAddressed.Address => FormattableString.Invariant($"{_address.Host.ToLowerInvariant()}:{_address.Port}");

        public int Send(byte[] bytes, int start, int count)
        {
            if (_address.Tls) return _tls?.Send(bytes, start, count) ?? 0;
            int sent = 0;
            while (sent < count && _socket != null && _socket.Poll(0, SelectMode.SelectWrite))
            {
                int slice = Math.Min(count - sent, SliceBytes);
                int taken = _socket.Send(bytes, start + sent, slice, SocketFlags.None, out SocketError error);
                // Receive reports a failure, after the bye that may explain it.
                if (error != SocketError.Success) break;
                sent += taken;
            }
            return sent;
        }

        public int Receive(byte[] bytes, int start, int count)
        {
            if (_socket == null)
            {
                _socket = _dialer.Poll();
                _failure = _dialer.Failure;
                if (_socket != null && _address.Tls) _tls = new TlsChannel(_socket, _address, _check);
                return 0;
            }
            if (_address.Tls) return _tls.Receive(bytes, start, count);
            int received = _socket.Receive(bytes, start, count, SocketFlags.None, out SocketError error);
            if (error == SocketError.Success && received > 0) return received;
            if (error != SocketError.WouldBlock && error != SocketError.Interrupted) _failure = Disconnected();
            return 0;
        }

        public void KeepAlive(byte[] frame, int silenceMs)
        {
            // This transport runs only when it is polled. After a long stall, the client resumes.
        }

        public void Dispose()
        {
            _dialer.Dispose();
            _tls?.Close();
            _socket?.Dispose();
        }

        IDatagramSocket IDatagramTransport.OpenDatagrams(string host, int? port)
        {
            // The link's name may stand for other servers too, so only its address will do.
            IPAddress linked = _dialer.Remote;
            return new UdpSocket(
                () => host == null ? Task.FromResult(new[] { linked }) : Resolve(host),
                port ?? _address.Port,
                linked.AddressFamily);
        }

        internal static ParlorException Disconnected() =>
            new ParlorException("disconnected", "the connection failed or was closed");

        private static Task<IPAddress[]> Resolve(string host)
        {
            if (IPAddress.TryParse(host, out IPAddress address)) return Task.FromResult(new[] { address });
            return Task.Run(() => Dns.GetHostAddresses(host));
        }
    }
}
#endif
