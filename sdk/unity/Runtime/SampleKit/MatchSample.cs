using System.Threading.Tasks;
using UnityEngine;

namespace Parlor.Samples
{
    /// <summary>A sample that finds its opponents in the queue, or seats bots.</summary>
    public abstract class MatchSample : Sample
    {
        protected abstract Game Game { get; }

        /// <summary>Draws a match that has begun. The client has a seat in it.</summary>
        protected abstract void DrawMatch(Room room, int seat);

        protected static string NameOf(Room room, int seat) =>
            room.Seats[seat] == null ? "(gone)" : NameOf(room.Seats[seat]);

        protected sealed override async Task Enter() => await Client.Queue.Join(Game, bots: true);

        protected sealed override void Draw()
        {
            Room room = Client.Room;
            if (room?.Seat == null || room.Phase == Phase.Waiting)
            {
                Ui.Banner(new Rect(280, 200, 400, 60), "Looking for players. Bots take the seats after a few seconds.");
                if (room == null && Ui.Button(new Rect(400, 272, 160, 32), "Play a bot now")) PlayBots();
                return;
            }
            DrawMatch(room, room.Seat.Value);
            if (room.Phase != Phase.Over) return;

            Ui.Banner(new Rect(770, 420, 180, 40), Outcome(room.Result, room.Seat.Value));
            if (Ui.Button(new Rect(770, 468, 180, 32), "Play again")) Client.Rooms.Leave();
        }

        private void PlayBots()
        {
            // Calls run in the order made, so one need not wait for the other.
            Client.Queue.Leave();
            Client.Rooms.Create(Game, listed: false).Then(entry =>
            {
                for (int seat = 1; seat < Client.Room.Seats.Count; seat++) Client.Rooms.AddBot();
                Client.Rooms.Ready();
            });
        }
    }
}
