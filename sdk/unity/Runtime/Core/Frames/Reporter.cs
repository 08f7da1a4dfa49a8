using System;

namespace Parlor
{
    /// <summary>Tells the server what a seat's confirmed frames came to: checksums, snapshots and the result.</summary>
    internal sealed class Reporter
    {
        private const int PieceBytes = 32 << 10;

        private readonly Client _client;
        private readonly Retry _reports;
        private readonly Sha256 _sha = new Sha256();
        private readonly Writer _message = new Writer();
        private bool _isReported;
        private int _views;

        public Reporter(Client client)
        {
            _client = client;
            _reports = new Retry(client);
        }

        /// <summary>The frame of which the server has asked for a snapshot, or 0.</summary>
        public long SnapshotWanted { get; set; }

        public void SendChecksum(long frame, ulong checksum)
        {
            int at = BeginChecksum(frame, sizeof(ulong));
            for (int index = sizeof(ulong) - 1; index >= 0; index--, checksum >>= 8)
            {
                _message.Bytes[at + index] = (byte)(checksum & 0xff);
            }
            _client.Notify("room.checksum", _message.Written, RawCodec.Instance);
        }

        /// <summary>It also uploads the state, if that is the one that the server wants.</summary>
        public void SendChecksum(SavedState state)
        {
            int at = BeginChecksum(state.Frame, Sha256.Size);
            _sha.Hash(state.Bytes).CopyTo(_message.Bytes, at);
            _client.Notify("room.checksum", _message.Written, RawCodec.Instance);
            bool isWanted = state.Frame == SnapshotWanted && state.Bytes.Count <= SnapshotDownload.MaxBytes;
            if (isWanted) Upload(state.Frame, Copy(state.Bytes, 0, state.Bytes.Count), 0);
        }

        /// <summary>Call it until the match is over. It sends the result only while the server may lack it.</summary>
        public void SendResult(long frame, MatchResult result)
        {
            if (!_isReported && _reports.IsReady) Report(frame, result);
        }

        /// <summary>A whole view has come. A server that has crashed may have lost the report.</summary>
        public void ReportAgain()
        {
            _isReported = false;
            _views++;
            _reports.Resume();
        }

        private static byte[] Copy(ArraySegment<byte> bytes, int start, int count)
        {
            var copy = new byte[count];
            Buffer.BlockCopy(bytes.Array, bytes.Offset + start, copy, 0, count);
            return copy;
        }

        private int BeginChecksum(long frame, int size)
        {
            _message.Length = 0;
            return _message.List(2).Integer(frame).ReserveBinary(size);
        }

        private void Report(long frame, MatchResult result)
        {
            int views = _views;
            var reported = new ReportedResult
            {
                Winners = result.Winners,
                Reason = result.Reason,
                Scores = result.Scores,
                Ranks = result.Ranks,
            };
            _reports.Call(Requests.RoomReport(frame, reported), _ => _isReported = views == _views);
        }

        // One piece at a time leaves room on the link for inputs. After a failure the server asks someone again.
        private void Upload(long frame, byte[] snapshot, int offset)
        {
            int count = Math.Min(PieceBytes, snapshot.Length - offset);
            byte[] piece = Copy(new ArraySegment<byte>(snapshot), offset, count);
            _client.Call(Requests.RoomPutSnapshot(frame, snapshot.Length, offset, piece)).Then(
                _ =>
                {
                    if (offset + count < snapshot.Length) Upload(frame, snapshot, offset + count);
                },
                _ => { });
        }
    }
}
