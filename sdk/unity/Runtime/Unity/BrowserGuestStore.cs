#if UNITY_WEBGL && !UNITY_EDITOR
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Parlor
{
    /// <summary>
    /// Keeps guests in localStorage, through ParlorGuests.jslib. PlayerPrefs will not do in a browser, where each tab
    /// reads them once and later writes all of its copy over the other tabs'.
    /// </summary>
    internal sealed class BrowserGuestStore : IGuestStore
    {
        private const int Missing = -1;
        private const int Refused = -2;
        private const int Pending = -3;

        private readonly byte[] _text = new byte[2048];

        public string Load(string key)
        {
            int count = Checked(ParlorLoad(key, _text, _text.Length));
            return count == Missing ? null : Encoding.ASCII.GetString(_text, 0, count);
        }

        public void Save(string key, string text) => Checked(ParlorSave(key, text));

        public void Delete(string key) => Checked(ParlorDelete(key));

        public IGuestLock Lock(string key) => new TabLock(ParlorLock(key));

        public bool HeldBefore(string key) => Checked(ParlorHeldBefore(key)) == 1;

        private static int Checked(int result) =>
            result == Refused ? throw new InvalidOperationException("the browser refuses its storage") : result;

        [DllImport("__Internal")]
        private static extern int ParlorLoad(string key, byte[] bytes, int count);

        [DllImport("__Internal")]
        private static extern int ParlorSave(string key, string text);

        [DllImport("__Internal")]
        private static extern int ParlorDelete(string key);

        [DllImport("__Internal")]
        private static extern int ParlorHeldBefore(string key);

        [DllImport("__Internal")]
        private static extern int ParlorLock(string key);

        [DllImport("__Internal")]
        private static extern int ParlorLockState(int id);

        [DllImport("__Internal")]
        private static extern void ParlorUnlock(int id);

        private sealed class TabLock : IGuestLock
        {
            private readonly int _id;

            public TabLock(int id)
            {
                _id = id;
            }

            public bool? Held
            {
                get
                {
                    int state = ParlorLockState(_id);
                    return state == Pending ? (bool?)null : state == 1;
                }
            }

            public void Dispose() => ParlorUnlock(_id);
        }
    }
}
#endif
