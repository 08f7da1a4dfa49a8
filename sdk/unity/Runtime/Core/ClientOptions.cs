using System;
using System.Diagnostics;

namespace Parlor
{
    /// <summary>Keeps a session's token, so that an account's game that was killed gets its seat back.</summary>
    public interface ITokenStore
    {
        /// <summary>Null if there is none.</summary>
        string Load();

        void Save(string token);
    }

    /// <summary>A token store that may learn only in a later frame which token is this client's.</summary>
    internal interface IDelayedStore
    {
        bool IsReady { get; }
    }

    public sealed class ClientOptions
    {
        private static readonly Stopwatch Uptime = Stopwatch.StartNew();

        /// <summary>
        /// Your game's version, such as "1.4.0". A server that needs a newer one closes the client with `outdated`.
        /// In Unity, null is `Application.version`.
        /// </summary>
        public string Version { get; set; }

        /// <summary>False makes a new guest in each run, as a shared machine or a load test may want.</summary>
        public bool SaveGuest { get; set; } = true;

        /// <summary>Where guests are saved. Null is the platform's usual place.</summary>
        public IGuestStore Guests { get; set; }

        /// <summary>
        /// Guests are saved under this name, and not under the server's address. A transport of your own needs it.
        /// </summary>
        public string ServerName { get; set; }

        /// <summary>Two clients that share a token take the session from each other, so there is no default.</summary>
        public ITokenStore Tokens { get; set; }

        /// <summary>Asks for ticks in the compact form, which takes fewer bytes. Each new link reads this.</summary>
        public bool CompactPatches { get; set; } = true;

        /// <summary>
        /// Sends controls, ticks and frames by UDP while that works. It needs compact patches and a
        /// `TcpTransport`. Each new link reads this.
        /// </summary>
        public bool Udp { get; set; } = true;

        /// <summary>A poll starts no further handler after this long.</summary>
        public double PollBudgetMs { get; set; } = 4;

        /// <summary>How long a call may take, waiting for the link included.</summary>
        public double CallTimeoutMs { get; set; } = 30000;

        /// <summary>Gets what a handler throws, failures that nobody listens for, and why a client gave up.</summary>
        public Action<Exception> OnError { get; set; }

        /// <summary>A steady clock in milliseconds, from 0 or later.</summary>
        public Func<double> Clock { get; set; } = () => Uptime.Elapsed.TotalMilliseconds;

        internal ClientOptions Copy() => (ClientOptions)MemberwiseClone();

        internal void Report(Exception error)
        {
            if (OnError != null) OnError(error);
            else Console.Error.WriteLine(error);
        }

        internal void Run<T>(Action<T> handler, T argument)
        {
            try
            {
                handler(argument);
            }
            catch (Exception error)
            {
                Report(error);
            }
        }
    }
}
