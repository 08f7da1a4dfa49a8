using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Net;
using System.Net.Sockets;

namespace Parlor.Tests
{
    /// <summary>Stands between clients and a server's UDP port as a NAT does, and has faults on demand.</summary>
    internal sealed class DatagramRelay : IDisposable
    {
        private const int Seed = 20;
        private const int LongestHoldMs = 80;

        private readonly UdpClient _front = Bind();
        private readonly Dictionary<IPEndPoint, UdpClient> _backs = new Dictionary<IPEndPoint, UdpClient>();
        private readonly List<KeyValuePair<long, Action>> _held = new List<KeyValuePair<long, Action>>();
        private readonly Stopwatch _clock = Stopwatch.StartNew();
        private readonly Random _random = new Random(Seed);

        public int Port => ((IPEndPoint)_front.Client.LocalEndPoint).Port;

        public int ServerPort { get; set; }

        /// <summary>This share of datagrams is lost, as many are doubled, and as many are held back.</summary>
        public double Faults { get; set; }

        public bool BlocksClients { get; set; }

        public bool BlocksServer { get; set; }

        /// <summary>Every datagram that came, also those that were then lost.</summary>
        public List<byte[]> FromClients { get; } = new List<byte[]>();

        public List<byte[]> FromServer { get; } = new List<byte[]>();

        /// <summary>The server sees each client's next datagram come from another port.</summary>
        public void ChangePorts()
        {
            _held.Clear();
            foreach (UdpClient back in _backs.Values) back.Dispose();
            _backs.Clear();
        }

        public void Poll()
        {
            IPEndPoint sender = null;
            while (_front.Available > 0)
            {
                byte[] datagram = _front.Receive(ref sender);
                FromClients.Add(datagram);
                if (!_backs.TryGetValue(sender, out UdpClient back)) back = _backs[sender] = Bind();
                if (!BlocksClients) Pass(datagram, back, new IPEndPoint(IPAddress.Loopback, ServerPort));
            }
            foreach (KeyValuePair<IPEndPoint, UdpClient> route in _backs)
            {
                while (route.Value.Available > 0)
                {
                    byte[] datagram = route.Value.Receive(ref sender);
                    FromServer.Add(datagram);
                    if (!BlocksServer) Pass(datagram, _front, route.Key);
                }
            }
            long now = _clock.ElapsedMilliseconds;
            foreach (KeyValuePair<long, Action> due in _held.Where(each => each.Key <= now)) due.Value();
            _held.RemoveAll(each => each.Key <= now);
        }

        public void Dispose()
        {
            ChangePorts();
            _front.Dispose();
        }

        public override string ToString() => $"a relay with the seed {Seed}";

        private static UdpClient Bind() => new UdpClient(new IPEndPoint(IPAddress.Loopback, 0));

        private void Pass(byte[] datagram, UdpClient from, IPEndPoint to)
        {
            int copies = Strikes() ? 0 : Strikes() ? 2 : 1;
            for (int copy = 0; copy < copies; copy++)
            {
                long dueAt = _clock.ElapsedMilliseconds + (Strikes() ? _random.Next(LongestHoldMs) : 0);
                _held.Add(new KeyValuePair<long, Action>(dueAt, () => from.Send(datagram, datagram.Length, to)));
            }
        }

        private bool Strikes() => _random.NextDouble() < Faults;
    }
}
