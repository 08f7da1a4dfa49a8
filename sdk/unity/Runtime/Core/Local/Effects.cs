using System.Collections.Generic;

namespace Parlor.Local
{
    /// <summary>What one input does outside its room. None of it happens unless the whole input succeeds.</summary>
    internal sealed class Effects
    {
        public readonly List<Emitted> Events = new List<Emitted>();
        public bool IsTick;
        public bool MatchStarted;
        public bool MatchEnded;

        /// <summary>The member who has left, or null.</summary>
        public Member Leaver;
        public string LeaveReason;

        /// <summary>The character to store, or null.</summary>
        public Character Character;
        public byte[] CharacterData;

        public void Clear()
        {
            Events.Clear();
            IsTick = MatchStarted = MatchEnded = false;
            Leaver = null;
            Character = null;
        }
    }

    internal struct Emitted
    {
        /// <summary>The data of the push `event`.</summary>
        public byte[] Push;

        public int? OnlyTo;
        public int? NotTo;

        public bool Reaches(int? seat) => (OnlyTo == null || seat == OnlyTo) && (NotTo == null || seat != NotTo);
    }
}
