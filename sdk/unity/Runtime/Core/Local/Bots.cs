using System;
using System.Diagnostics;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>Lets a room's bots think, one at a time, on the thread that polls.</summary>
    internal sealed class Bots : IBotTurn
    {
        private readonly LocalServer _server;
        private readonly RoomData _data;
        private readonly Seating _seating;
        private readonly Writer _view = new Writer();
        private readonly Writer _choice = new Writer();

        // A client's own clock may stand still during a poll, and a search would then never end.
        private readonly Stopwatch _thinking = new Stopwatch();

        public Bots(LocalServer server, RoomData data, RoomRandom random)
        {
            _server = server;
            _data = data;
            _seating = new Seating(data);
            Random = random;
        }

        /// <summary>Bots that play each other must let time pass, or a poll might never end.</summary>
        public long DelayMs => Math.Max(_server.BotDelayMs, 1);

        public int Seat { get; private set; }

        public int Level => _data.Seats[Seat].Bot ?? RoomData.MaxBotLevel;

        public RoomRandom Random { get; }

        public bool IsOutOfTime() => _thinking.Elapsed.TotalMilliseconds > _server.BotThinkMs;

        /// <summary>Gives the command or the control of that seat's bot.</summary>
        public byte[] Think(int seat)
        {
            Seat = seat;
            _seating.WriteView(seat, _view);
            _thinking.Restart();
            _data.Spec.Rules.Think(_view.ToReader(), this, _choice.Emptied());
            return _choice.ToArray();
        }
    }
}
