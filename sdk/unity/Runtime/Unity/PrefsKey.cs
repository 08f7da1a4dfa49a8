#if UNITY_EDITOR
using System;
using UnityEngine;
#endif

namespace Parlor
{
    /// <summary>Editors on clones of a project share PlayerPrefs, so each clone gets keys of its own.</summary>
    internal static class PrefsKey
    {
#if UNITY_EDITOR
        public static string Of(string key) => FormattableString.Invariant($"{key}.{Hash(Application.dataPath):x8}");

        // This is FNV-1a, because GetHashCode may differ from run to run.
        private static uint Hash(string text)
        {
            uint hash = 2166136261;
            foreach (char letter in text) hash = unchecked((hash ^ letter) * 16777619);
            return hash;
        }
#else
        public static string Of(string key) => key;
#endif
    }
}
