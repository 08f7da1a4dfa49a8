using System;
using System.Collections.Generic;
using UnityEngine;

namespace Parlor.Samples
{
    /// <summary>Runs one of the imported samples at a time, in whatever scene is open.</summary>
    public static class Launcher
    {
        private static readonly SortedDictionary<string, Action<GameObject>> Offers =
            new SortedDictionary<string, Action<GameObject>>(StringComparer.Ordinal);

        private static GameObject _running;

        internal static IEnumerable<string> Titles => Offers.Keys;

        internal static string Title { get; private set; }

        internal static string Host { get; private set; }

        internal static int TcpPort { get; private set; }

        /// <summary>The running sample plays with no server.</summary>
        internal static bool IsLocal { get; private set; }

        /// <summary>The first that is offered starts. The others get a button.</summary>
        public static void Offer<T>(string title) where T : Sample
        {
            Offers[title] = holder => holder.AddComponent<T>();
            if (_running == null) Run(title);
        }

        internal static void Run(string title, bool isLocal = false)
        {
            if (_running != null) UnityEngine.Object.Destroy(_running);
            Title = title;
            IsLocal = isLocal;
            _running = new GameObject("Parlor sample: " + title);
            Offers[title](_running);
        }

        internal static void MoveTo(string host, int tcpPort = 7421)
        {
            Host = host;
            TcpPort = tcpPort;
            Run(Title);
        }

        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Reset()
        {
            Offers.Clear();
            _running = null;
            Host = "127.0.0.1";
            TcpPort = 7421;
        }
    }
}
