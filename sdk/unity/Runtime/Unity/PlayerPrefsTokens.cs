using UnityEngine;

namespace Parlor
{
    /// <summary>
    /// Keeps the session's token in PlayerPrefs. Built copies of a game on one machine share those, so give each
    /// copy, and each server, a key of its own. A guest needs none of this.
    /// </summary>
    public sealed class PlayerPrefsTokens : ITokenStore
    {
        private readonly string _key;

        public PlayerPrefsTokens(string key = "parlor.session")
        {
            _key = key;
        }

        private string Key => PrefsKey.Of(_key);

        public string Load() => PlayerPrefs.HasKey(Key) ? PlayerPrefs.GetString(Key) : null;

        public void Save(string token)
        {
            PlayerPrefs.SetString(Key, token);
            // Unity would write it on quitting, which a game that is killed never does.
            PlayerPrefs.Save();
        }
    }
}
