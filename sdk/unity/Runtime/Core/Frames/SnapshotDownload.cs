using System.Linq;

namespace Parlor
{
    /// <summary>Fetches a room's snapshot in pieces. After any failure it ends without one.</summary>
    internal sealed class SnapshotDownload
    {
        public const int MaxBytes = 1 << 20;

        private readonly Client _client;
        private readonly long _after;
        private readonly SavedState _state = new SavedState();

        /// <summary>Only a snapshot of a frame later than `after` is of use.</summary>
        public SnapshotDownload(Client client, long after)
        {
            _client = client;
            _after = after;
            Ask(null, null);
        }

        public bool IsDone { get; private set; }

        /// <summary>Null unless it has come whole, and has the checksum that the server confirmed.</summary>
        public SavedState Snapshot { get; private set; }

        private void Ask(long? frame, long? offset) =>
            _client.Call(Requests.RoomSnapshot(frame, offset)).Then(Receive, _ => IsDone = true);

        private void Receive(SnapshotPiece piece)
        {
            IsDone = true;
            if (_state.Frame == 0) _state.Begin(piece.Frame);
            if (piece.Frame <= _after || piece.Frame != _state.Frame || piece.Size > MaxBytes) return;

            byte[] data = piece.Data.AsBytes();
            _state.Append(data);
            if (_state.Bytes.Count < piece.Size && data.Length > 0)
            {
                IsDone = false;
                Ask(piece.Frame, _state.Bytes.Count);
            }
            else if (new Sha256().Hash(_state.Bytes).SequenceEqual(piece.Checksum.AsBytes()))
            {
                Snapshot = _state;
            }
            else
            {
                _client.Options.Report(new ParlorException("bad_snapshot", "a snapshot does not have its checksum"));
            }
        }
    }
}
