#if !UNITY_WEBGL || UNITY_EDITOR
using System;
using System.Collections.Generic;
using System.IO;
using UnityEngine;

namespace Parlor
{
    /// <summary>
    /// Keeps guests in PlayerPrefs, and also in files where the platform allows those. A process may write all of its
    /// PlayerPrefs at once, over what another has saved meanwhile, so the files are read first.
    /// </summary>
    internal sealed class PlayerPrefsGuestStore : IGuestStore
    {
        // Null where a game may write no files.
        private readonly FileGuestStore _files = OpenFiles();

        public string Load(string key)
        {
            key = PrefsKey.Of(key);
            return _files?.Load(key) ?? (PlayerPrefs.HasKey(key) ? PlayerPrefs.GetString(key) : null);
        }

        public void Save(string key, string text)
        {
            key = PrefsKey.Of(key);
            PlayerPrefs.SetString(key, text);
            // Unity would write it on quitting, which a game that is killed never does.
            PlayerPrefs.Save();
            _files?.Save(key, text);
        }

        public void Delete(string key)
        {
            key = PrefsKey.Of(key);
            PlayerPrefs.DeleteKey(key);
            PlayerPrefs.Save();
            _files?.Delete(key);
        }

        public IGuestLock Lock(string key) => _files?.Lock(PrefsKey.Of(key)) ?? new ProcessLock(key);

        public bool HeldBefore(string key) => false;

        private static FileGuestStore OpenFiles()
        {
            if (string.IsNullOrEmpty(Application.persistentDataPath)) return null;
            try
            {
                string folder = Path.Combine(Application.persistentDataPath, "Parlor");
                return new FileGuestStore(Directory.CreateDirectory(folder).FullName);
            }
            catch (Exception error) when (error is IOException || error is UnauthorizedAccessException)
            {
                return null;
            }
        }

        // A platform without files runs one copy of a game at a time.
        private sealed class ProcessLock : IGuestLock
        {
            private static readonly HashSet<string> HeldKeys = new HashSet<string>();

            private readonly string _key;

            public ProcessLock(string key)
            {
                _key = key;
                Held = HeldKeys.Add(key);
            }

            public bool? Held { get; private set; }

            public void Dispose()
            {
                if (Held == true) HeldKeys.Remove(_key);
                Held = false;
            }
        }
    }
}
#endif
