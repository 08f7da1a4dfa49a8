using System;

namespace Parlor
{
    /// <summary>
    /// Keeps guests from one run of a game to the next. The texts hold tokens, so they are secret. What a method throws
    /// goes to <see cref="ClientOptions.OnError"/>, and the client then keeps its guest in memory alone.
    /// </summary>
    public interface IGuestStore
    {
        /// <summary>Null if there is none.</summary>
        string Load(string key);

        /// <summary>The text must survive a kill once this returns.</summary>
        void Save(string key, string text);

        void Delete(string key);

        /// <summary>Tries to keep every other client from the key, in this process and in others.</summary>
        IGuestLock Lock(string key);

        /// <summary>True if this very copy of the game, such as a reloaded tab, is known to have had the key.</summary>
        bool HeldBefore(string key);
    }

    /// <summary>It ends when it is disposed, or with its process.</summary>
    public interface IGuestLock : IDisposable
    {
        /// <summary>False if another client has the key; null until that is known.</summary>
        bool? Held { get; }
    }
}
