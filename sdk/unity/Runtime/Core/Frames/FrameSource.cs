using System;

namespace Parlor
{
    /// <summary>Gives a room's frames in order. It fetches those that were not pushed to this client.</summary>
    internal sealed class FrameSource
    {
        // Pushed frames beyond this are dropped and fetched later. No page is fetched while this many are waiting.
        public const int MaxWaiting = 4096;

        private readonly FrameQueue _pushed = new FrameQueue();
        private readonly FrameQueue _fetched = new FrameQueue();
        private readonly Retry _calls;

        public FrameSource(Client client)
        {
            _calls = new Retry(client);
        }

        public void Pushed(ArraySegment<byte> frame)
        {
            _pushed.Add(frame);
            _pushed.DropBefore(_pushed.Last - MaxWaiting + 1);
        }

        /// <summary>Drops the frames before this one. Null if it has not come yet.</summary>
        public EncodedFrame Find(long number)
        {
            EncodedFrame pushed = _pushed.Find(number);
            return _fetched.Find(number) ?? pushed;
        }

        /// <summary>The first frame from `next` on that has not come yet.</summary>
        public long FirstMissing(long next)
        {
            if (_fetched.Holds(next)) next = _fetched.Last + 1;
            return _pushed.Holds(next) ? _pushed.Last + 1 : next;
        }

        /// <summary>Asks for a page, if a frame from `next` to `newest` is missing.</summary>
        public void Fetch(long next, long newest)
        {
            long from = FirstMissing(next);
            if (from > newest || from - next >= MaxWaiting || !_calls.IsReady) return;
            _calls.Call(Requests.RoomFrames(from).ReadAs(RawFramePage.Codec), Add);
        }

        /// <summary>A whole view has come, so a page that was refused may now be given.</summary>
        public void Resume() => _calls.Resume();

        private void Add(RawFramePage page)
        {
            foreach (ArraySegment<byte> frame in page.Frames) _fetched.Add(frame);
            if (page.Frames.Count == 0) _calls.Pause();
        }
    }
}
