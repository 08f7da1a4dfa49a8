using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;

namespace Parlor.Bench
{
    /// <summary>A network interface of Linux whose IP packets this process carries. It ends with the process.</summary>
    internal sealed class TunDevice
    {
        private const int ReadAndWrite = 0x2;
        private const int CloseOnExec = 0x80000;
        private const uint SetInterface = 0x400454ca;
        private const short BareIpPackets = 0x1001;

        // The layout of `struct ifreq`.
        private const int RequestBytes = 40;
        private const int FlagsOffset = 16;

        private readonly int _descriptor;
        private readonly byte[] _buffer = new byte[2048];

        public TunDevice(string name)
        {
            var request = new byte[RequestBytes];
            Encoding.ASCII.GetBytes(name).CopyTo(request, 0);
            BitConverter.GetBytes(BareIpPackets).CopyTo(request, FlagsOffset);
            _descriptor = Open("/dev/net/tun", ReadAndWrite | CloseOnExec);
            if (_descriptor < 0 || Control(_descriptor, (UIntPtr)SetInterface, request) < 0)
            {
                throw new IOException($"/dev/net/tun cannot be used (error {Marshal.GetLastWin32Error()})");
            }
        }

        /// <summary>Waits for the next packet that the system sends. Null if the wait was interrupted.</summary>
        public byte[] Take()
        {
            int size = (int)Read(_descriptor, _buffer, (IntPtr)_buffer.Length);
            if (size <= 0) return null;
            var packet = new byte[size];
            Buffer.BlockCopy(_buffer, 0, packet, 0, size);
            return packet;
        }

        /// <summary>False if the interface is down.</summary>
        public bool TryDeliver(byte[] packet) => (int)Write(_descriptor, packet, (IntPtr)packet.Length) > 0;

        [DllImport("libc", EntryPoint = "open", SetLastError = true)]
        private static extern int Open(string path, int flags);

        [DllImport("libc", EntryPoint = "ioctl", SetLastError = true)]
        private static extern int Control(int descriptor, UIntPtr operation, byte[] request);

        [DllImport("libc", EntryPoint = "read")]
        private static extern IntPtr Read(int descriptor, byte[] bytes, IntPtr count);

        [DllImport("libc", EntryPoint = "write")]
        private static extern IntPtr Write(int descriptor, byte[] bytes, IntPtr count);
    }
}
