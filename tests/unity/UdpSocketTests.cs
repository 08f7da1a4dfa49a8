using System;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading.Tasks;

namespace Parlor.Tests
{
    /// <summary>How the client's datagrams find the server.</summary>
    internal sealed class UdpSocketTests : UdpFixture
    {
        private readonly byte[] _buffer = new byte[100];

        public void ALinkWithTlsGetsAChannelToAHostName()
        {
            Server server = ServeBehindRelay(Certificates.Flags("good"), host: "localhost");
            StartDuel(() => new TcpTransport("tls://127.0.0.1", server.Port("tcp"), Certificates.Pem("root")));
            PlayOn(5);
        }

        public void WithoutAnAddressTheChannelGoesWhereTheLinkDoesAlsoOverIPv6()
        {
            Server server = Serve();
            StartDuel(() => new TcpTransport("::1", server.Port("tcp")));
            PlayOn(5);
        }

        public void AClosedPortCostsNoErrorAndNoGarbageAndCanOpenLater()
        {
            IPEndPoint address;
            using (UdpClient closed = Listen()) address = (IPEndPoint)closed.Client.LocalEndPoint;
            UdpSocket socket = SocketTo(address.Port, () => Task.FromResult(new[] { address.Address }));
            Action<int> knock = times =>
            {
                // The error reaches a send or a receive, whichever comes next.
                for (int time = 0; time < times; time++)
                {
                    socket.Send(_buffer, 1);
                    if (time % 3 == 0) Expect(!socket.TryReceive(_buffer, out int _));
                }
            };
            knock(10);
            long before = GC.GetAllocatedBytesForCurrentThread();
            knock(100);
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            ExpectEcho(socket, Own(new UdpClient(address)));
        }

        public void ANameIsResolvedWithoutWaitingAndEachOfItsAddressesGetsATurn()
        {
            UdpClient server = Listen();
            var lookup = new TaskCompletionSource<IPAddress[]>();
            UdpSocket socket = SocketTo(((IPEndPoint)server.Client.LocalEndPoint).Port, () => lookup.Task);
            socket.Send(_buffer, 1);
            lookup.SetException(new SocketException((int)SocketError.HostNotFound));
            socket.Send(_buffer, 1);
            Expect(!socket.TryReceive(_buffer, out int _));

            lookup = new TaskCompletionSource<IPAddress[]>();
            lookup.SetResult(new[] { IPAddress.Loopback, IPAddress.Parse("127.0.0.2") });
            socket.Renew();
            socket.Send(_buffer, 1);
            Equal(server.Available, 0);
            socket.Renew();
            IPEndPoint first = ExpectEcho(socket, server);

            // An address that has answered is tried again, from a new socket.
            socket.Renew();
            Expect(!ExpectEcho(socket, server).Equals(first), "another source port");
        }

        private UdpClient Listen() => Own(new UdpClient(new IPEndPoint(IPAddress.Loopback, 0)));

        private UdpSocket SocketTo(int port, Func<Task<IPAddress[]>> resolve) =>
            Own(new UdpSocket(resolve, port, AddressFamily.InterNetwork));

        private IPEndPoint ExpectEcho(UdpSocket socket, UdpClient server)
        {
            Until(() =>
            {
                if (server.Available == 0) socket.Send(_buffer, 1);
                return server.Available > 0;
            });
            IPEndPoint sender = null;
            while (server.Available > 0) server.Receive(ref sender);
            server.Send(new byte[] { 7, 8 }, 2, sender);
            int count = 0;
            Until(() => socket.TryReceive(_buffer, out count));
            Sequence(_buffer.Take(count), new byte[] { 7, 8 });
            return sender;
        }
    }
}
