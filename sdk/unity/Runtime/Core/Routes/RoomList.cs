using System.Collections.Generic;

namespace Parlor
{
    public sealed class RoomSummary : Record
    {
        internal static readonly Codec<RoomSummary> Codec = Codecs.Class(() => new RoomSummary());
        internal static readonly Codec<List<RoomSummary>> ListCodec = Codecs.List(Codec);

        public string Room;
        public string Game;
        public Value Options = Value.Null;
        public long TurnMs;
        public Phase Phase;
        public int Seats;
        public int Taken;
        public int Watchers;

        /// <summary>The names of the first 8 seated players.</summary>
        public List<string> Players = new List<string>();

        /// <summary>For each of <see cref="Players"/>, whether it is a guest.</summary>
        public List<bool> Guests = new List<bool>();

        public override void Visit(ref Fields fields)
        {
            fields.Add("room", ref Room, Codecs.Text);
            fields.Add("game", ref Game, Codecs.Text);
            fields.Add("options", ref Options, Codecs.Any);
            fields.Add("turn_ms", ref TurnMs, Codecs.Long);
            fields.Add("phase", ref Phase, Parlor.Room.PhaseCodec);
            fields.Add("seats", ref Seats, Codecs.Int);
            fields.Add("taken", ref Taken, Codecs.Int);
            fields.Add("watchers", ref Watchers, Codecs.Int);
            fields.Add("players", ref Players, Codecs.Texts);
            fields.Add("guests", ref Guests, Codecs.Bools);
        }
    }

    public sealed class RoomList : Record
    {
        internal static readonly Codec<RoomList> Codec = Codecs.Class(() => new RoomList());

        public List<RoomSummary> Rooms = new List<RoomSummary>();

        /// <summary>The `after` of the next page, or null on the last.</summary>
        public string Next;

        public override void Visit(ref Fields fields)
        {
            fields.Add("rooms", ref Rooms, RoomSummary.ListCodec);
            fields.Add("next", ref Next, Codecs.OptionalText);
        }
    }
}
