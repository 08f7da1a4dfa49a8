using System;
using System.Diagnostics.CodeAnalysis;
using System.IO;

namespace Parlor
{
    /// <summary>A simulation's saved bytes, in a buffer that is used again.</summary>
    [SuppressMessage("Design", "CA1001", Justification = "A stream in memory holds nothing to release.")]
    internal sealed class SavedState
    {
        private readonly BinaryWriter _writer = new BinaryWriter(new MemoryStream());
        private readonly BinaryReader _reader;

        public SavedState()
        {
            _reader = new BinaryReader(Stream);
        }

        /// <summary>The state is the one after this frame.</summary>
        public long Frame { get; private set; }

        public ArraySegment<byte> Bytes => new ArraySegment<byte>(Stream.GetBuffer(), 0, (int)Stream.Length);

        private MemoryStream Stream => (MemoryStream)_writer.BaseStream;

        /// <summary>Empties it, for the caller to write the state after that frame.</summary>
        public BinaryWriter Begin(long frame)
        {
            Frame = frame;
            Stream.SetLength(0);
            return _writer;
        }

        public void Append(byte[] bytes) => _writer.Write(bytes);

        public BinaryReader Open()
        {
            Stream.Position = 0;
            return _reader;
        }
    }
}
