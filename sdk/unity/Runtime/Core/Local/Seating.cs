using System;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>Who plays in a room, as its rules see it.</summary>
    internal class Seating : ISeating
    {
        public Seating(RoomData data)
        {
            Room = data;
        }

        public int Seats => Room.Seats.Length;

        protected RoomData Room { get; }

        public virtual SeatedPlayer Player(int seat)
        {
            SeatState state = Room.Seats[Checked(seat)];
            if (Room.MatchId == null)
            {
                if (state.Bot != null) return Seated(RoomData.BotIn(seat), isBot: true);
                return state.SitsOut ? null : Seated(state.Person?.Who, isBot: false);
            }
            // A game that needs every seat filled never sees an empty one, not even after a forfeit.
            if (state.HasQuit && state.Bot == null && Room.Spec.AllowsEmptySeats) return null;
            return Seated(state.Player, state.PlayerLink == null || (Room.IsPlaying && state.Bot != null));
        }

        public T Data<T>(int seat) where T : class, new()
        {
            byte[] data = Player(seat) == null ? null : Room.Seats[seat].Data;
            Codec<T> codec = Room.Spec.Rules.Codecs.Of<T>();
            return data == null ? codec.Blank() : codec.Read(data.ToReader());
        }

        /// <summary>Replaces what `output` holds with the game's view for a seat, or for a watcher.</summary>
        public void WriteView(int? seat, Writer output)
        {
            if (seat != null && Room.Seats[seat.Value].SitsOut) seat = null;
            if (Room.State == null) Room.Spec.Rules.BlankView(output.Emptied());
            else Room.Spec.Rules.View(Room.State, seat, this, output.Emptied());
            output.CheckGameData();
        }

        protected static SeatedPlayer Seated(Player who, bool isBot) =>
            who == null ? null : new SeatedPlayer { Id = who.Id, Name = who.Name, Guest = who.Guest, Bot = isBot };

        protected int Checked(int seat) =>
            seat >= 0 && seat < Seats
                ? seat
                : throw new ArgumentOutOfRangeException(nameof(seat), "there is no such seat");
    }
}
