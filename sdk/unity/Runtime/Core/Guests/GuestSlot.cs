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
        /// lowest for the slot whose guests suit best.
        /// </summary>
        public bool Take(Func<List<SavedGuest>, int> rank)
        {
            if (_settled) return true;
            Guarded(() =>
            {
                _untried = _untried ?? RankSlots(rank);
                _settled = LockFirstFree();
            });
            return _settled;
        }

        /// <summary>The guest in this slot, if there is one, and then those that were refused.</summary>
        public List<SavedGuest> Load()
        {
            var guests = new List<SavedGuest>();
            if (_settled) Guarded(() => guests = Read(_keys));
            return guests;
        }

        /// <summary>That player from whichever slot has it, or null.</summary>
        public SavedGuest Find(string player)
        {
            SavedGuest found = null;
            Guarded(() => found = Read(Slots().SelectMany(KeysOf)).Find(guest => guest.Player == player));
            return found;
        }

        /// <summary>It never takes the place of a guest who was not refused, which would be lost for good.</summary>
        public void Save(SavedGuest guest) =>
            Change(guests =>
            {
                if (guests.Any(each => !each.Refused && each.Player != guest.Player)) return guests;
                IEnumerable<SavedGuest> refused = guests.Where(each => each.Player != guest.Player);
                return new[] { guest }.Concat(refused.Take(SavedGuest.RefusedKept));
            });

        public void NoteRefusal(string player) =>
            Change(guests =>
            {
                foreach (SavedGuest guest in guests) guest.Refused |= guest.Player == player;
                return guests;
            });

        public void Delete(string player) => Change(guests => guests.Where(guest => guest.Player != player));

        public void Dispose()
        {
            Unlock();
            _servers = Array.Empty<string>();
            _settled = true;
        }

        private Queue<int> RankSlots(Func<List<SavedGuest>, int> rank)
        {
            if (!_options.SaveGuest) _servers = Array.Empty<string>();
            else _servers = _options.ServerName != null ? new[] { _options.ServerName } : _addresses();
            if (_servers.Length == 0) return new Queue<int>();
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

        private List<SavedGuest> Read(IEnumerable<string> keys) =>
            keys.SelectMany(key => SavedGuest.Parse(_store.Load(key))).OrderBy(guest => guest.Refused).ToList();

        private void Change(Func<List<SavedGuest>, IEnumerable<SavedGuest>> change)
        {
            if (_settled) Guarded(() => Array.ForEach(_keys, key => Rewrite(key, change)));
        }

        private void Rewrite(string key, Func<List<SavedGuest>, IEnumerable<SavedGuest>> change)
        {
            string saved = _store.Load(key);
            List<SavedGuest> guests = change(SavedGuest.Parse(saved)).ToList();
            string text = guests.Count == 0 ? null : SavedGuest.ToText(guests);
            if (text == saved) return;
            if (text == null) _store.Delete(key);
            else _store.Save(key, text);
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
