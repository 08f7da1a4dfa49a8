#if UNITY_WEBGL && !UNITY_EDITOR
using System.Runtime.InteropServices;

namespace Parlor
{
    /// <summary>The browser's WebSocket, through Parlor.jslib. It exists only in a WebGL build.</summary>
    public sealed class WebSocketTransport : ITransport, IAddressed
    {
        private const int Closed = -1;
        private const int Refused = -2;
        private const int Overflowed = -3;

        private readonly string _url;
        private readonly int _link;

        /// <summary>The URL is such as "wss://example.com/ws". A page that came over https can open only wss.</summary>
        public WebSocketTransport(string url)
        {
            _url = url;
            _link = ParlorOpen(url);
        }

        public ParlorException Failure { get; private set; }

        string IAddressed.Address => _url.Substring(_url.IndexOf(':') + 1).TrimStart('/');

        public int Send(byte[] bytes, int start, int count) => ParlorSend(_link, bytes, start, count);

        public int Receive(byte[] bytes, int start, int count)
        {
            int received = ParlorReceive(_link, bytes, start, count);
            switch (received)
            {
                case Closed: return Fail("disconnected", "the connection failed or was closed");
                case Refused: return Fail("unreachable", $"no server answers at {_url}, or the page may not open it");
                case Overflowed: return Fail("slow_reader", "too much arrived while the game stood still");
                default: return received;
            }
        }

        public void KeepAlive(byte[] frame, int silenceMs) => ParlorKeepAlive(_link, frame, frame.Length, silenceMs);

        public void Dispose() => ParlorClose(_link);

        private int Fail(string code, string message)
        {
            Failure = new ParlorException(code, message);
            return 0;
        }

        [DllImport("__Internal")]
        private static extern int ParlorOpen(string url);

        [DllImport("__Internal")]
        private static extern int ParlorSend(int link, byte[] bytes, int start, int count);

        [DllImport("__Internal")]
        private static extern int ParlorReceive(int link, byte[] bytes, int start, int count);

        [DllImport("__Internal")]
        private static extern void ParlorKeepAlive(int link, byte[] frame, int count, int silenceMs);

        [DllImport("__Internal")]
        private static extern void ParlorClose(int link);
    }
}
#endif
