using System.Collections.Generic;

namespace Parlor
{
    /// <summary>The latest matches whose results the game has been shown, since the server may repeat one.</summary>
    internal sealed class SeenResults
    {
        private const int Limit = 64;

        private readonly Queue<string> _matchIds = new Queue<string>();

        /// <summary>False if it had been seen before.</summary>
        public bool Add(string matchId)
        {
            if (_matchIds.Contains(matchId)) return false;
            _matchIds.Enqueue(matchId);
            if (_matchIds.Count > Limit) _matchIds.Dequeue();
            return true;
        }
    }
}
