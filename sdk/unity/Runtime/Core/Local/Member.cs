using System.Collections.Generic;

namespace Parlor.Local
{
    /// <summary>A client in a room, and what it has been sent.</summary>
    internal sealed class Member
    {
        public Member(LocalLink link, int? seat, Character character = null)
        {
            Link = link;
            Who = link.Who;
            Seat = seat;
            Character = character;
        }

        public LocalLink Link { get; }

        public Player Who { get; }

        /// <summary>Null for a watcher.</summary>
        public int? Seat { get; }

        /// <summary>Null outside a world.</summary>
        public Character Character { get; }

        public List<string> Muted { get; } = new List<string>();

        public ControlBuffer Controls { get; } = new ControlBuffer();

        /// <summary>The game's view that is about to be sent.</summary>
        public Writer NextView { get; } = new Writer();

        public Writer SentView { get; } = new Writer();

        /// <summary>The room without its tick and its game's view, as JSON. Null until the first is sent.</summary>
        public string SentRoom { get; set; }

        /// <summary>The version of each entity in sight, by id.</summary>
        public Dictionary<long, long> SentEntities { get; } = new Dictionary<long, long>();
    }
}
