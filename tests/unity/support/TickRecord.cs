using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>What a client showed after each tick that it applied, in that order.</summary>
    internal sealed class TickRecord
    {
        private readonly Dictionary<long, string> _shown = new Dictionary<long, string>();

        public TickRecord(Client client, Func<Client, Value> show = null)
        {
            client.Ticked.Subscribe(tick =>
            {
                Numbers.Add(tick.Number);
                _shown[tick.Number] = (show == null ? client.Room.View() : show(client)).ToString();
            });
        }

        public List<long> Numbers { get; } = new List<long>();

        public bool Rises => Numbers.Zip(Numbers.Skip(1), (before, after) => before < after).All(rises => rises);

        public long Skipped => Numbers.Count == 0 ? 0 : Numbers.Last() - Numbers.First() + 1 - Numbers.Count;

        /// <summary>Throws unless both showed the same at each tick that both have, and they have several.</summary>
        public void ExpectSameAs(TickRecord other)
        {
            List<long> shared = Numbers.Intersect(other.Numbers).ToList();
            if (shared.Count < 10) throw new InvalidOperationException($"only {shared.Count} ticks can be compared");
            foreach (long tick in shared.Where(tick => _shown[tick] != other._shown[tick]))
            {
                throw new InvalidOperationException($"at tick {tick}, {_shown[tick]} is not {other._shown[tick]}");
            }
        }
    }
}
