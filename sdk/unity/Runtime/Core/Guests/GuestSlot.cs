using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor
{
    /// <summary>
    /// One client's place in the store. A server has numbered slots there, and each running client locks one, so that
    /// no two are the same guest. A slot has a key for each node, so that a guest outlasts a change of nodes.
    /// </summary>
    internal sealed class GuestSlot : IDisposable
    {
        private const int SlotsPerServer = 64;

        private readonly ClientOptions _options;
        private readonly Func<string[]> _addresses;
        private readonly List<IGuestLock> _locks = new List<IGuestLock>();
        private IGuestStore _store;
        private string[] _servers;

        // The slots that are still to be tried, best first. Null until the first attempt.
        private Queue<int> _untried;

        // Those of the slot that is held, or is being locked.
        private string[] _keys = Array.Empty<string>();
        private bool _settled;

        public GuestSlot(ClientOptions options, Func<string[]> addresses)
        {
            _options = options;
            _addresses = addresses;
        }

        /// <summary>
        /// False until the client has its slot, or is known to get none: call it again in the next poll. `rank` is
        /// lowest for the guest that suits best, and gets null for an empty slot.
        /// </summary>
        public bool Take(Func<SavedGuest, int> rank)
        {
            if (_settled) return true;
            Guarded(() =>
            {
                _untried = _untried ?? RankSlots(rank);
                _settled = LockFirstFree();
            });
            return _settled;
        }

        /// <summary>The guest in this slot, or null.</summary>
        public SavedGuest Load()
        {
            SavedGuest guest = null;
            Guarded(() => guest = Read(_keys));
            return guest;
        }

        /// <summary>That player from whichever slot has it, or null.</summary>
        public SavedGuest Find(string player)
        {
            SavedGuest found = null;
            Guarded(() => found = Slots().Select(KeysOf).Select(Read).FirstOrDefault(guest => guest?.Player == player));
            return found;
        }

        /// <summary>It never overwrites another guest, which would be lost for good.</summary>
        public void Save(SavedGuest guest) =>
            ForEachKey(key =>
            {
                string saved = _store.Load(key), text = guest.ToText();
                SavedGuest occupant = SavedGuest.Parse(saved);
                if (saved != text && (occupant == null || occupant.Player == guest.Player)) _store.Save(key, text);
            });

        public void Delete(string player) =>
            ForEachKey(key =>
            {
                if (SavedGuest.Parse(_store.Load(key))?.Player == player) _store.Delete(key);
            });

        public void Dispose()
        {
            Unlock();
            _servers = Array.Empty<string>();
            _settled = true;
        }

        private Queue<int> RankSlots(Func<SavedGuest, int> rank)
        {
            if (!_options.SaveGuest) _servers = Array.Empty<string>();
            else _servers = _options.ServerName != null ? new[] { _options.ServerName } : _addresses();
            _store = _options.Guests ?? new FileGuestStore();
            return new Queue<int>(
                Slots().OrderBy(slot => !KeysOf(slot).Any(_store.HeldBefore)).ThenBy(slot => rank(Read(KeysOf(slot)))));
        }

        private bool LockFirstFree()
        {
            while (true)
            {
                // One key at a time and in one order, so that of two clients that start together one gets them all.
                bool? held = _locks.Count == 0 ? false : _locks.Last().Held;
                if (held == null) return false;
                if (held == true && _locks.Count == _keys.Length) return true;
                if (held == false)
                {
                    Unlock();
                    if (_untried.Count == 0) return true;
                    _keys = KeysOf(_untried.Dequeue());
                }
                _locks.Add(_store.Lock(_keys[_locks.Count]));
            }
        }

        private void Unlock()
        {
            foreach (IGuestLock each in _locks) each.Dispose();
            _locks.Clear();
            _keys = Array.Empty<string>();
        }

        private IEnumerable<int> Slots() => Enumerable.Range(0, _servers.Length == 0 ? 0 : SlotsPerServer);

        private string[] KeysOf(int slot) =>
            _servers
                .OrderBy(server => server, StringComparer.Ordinal)
                .Select(server => FormattableString.Invariant($"parlor.guest.{server}.{slot}"))
                .ToArray();

        private SavedGuest Read(string[] keys) =>
            keys.Select(key => SavedGuest.Parse(_store.Load(key))).FirstOrDefault(guest => guest != null);

        private void ForEachKey(Action<string> change)
        {
            if (_settled) Guarded(() => Array.ForEach(_keys, change));
        }

        // A store that fails must not keep the player from playing.
        private void Guarded(Action useStore)
        {
            try
            {
                useStore();
            }
            catch (Exception error)
            {
                Dispose();
                _options.Report(new ParlorException("guest_not_saved", "the guest cannot be saved: " + error.Message));
            }
        }
    }
}
