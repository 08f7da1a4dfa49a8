using System;

namespace Parlor
{
    /// <summary>One connection, as a stream of bytes. No method blocks, or throws because of the network.</summary>
    public interface ITransport : IDisposable
    {
        /// <summary>Why the connection ended, set once all that arrived has been received. Until then, null.</summary>
        ParlorException Failure { get; }

        /// <summary>Gives how many of the bytes it took, which is none while it connects.</summary>
        int Send(byte[] bytes, int start, int count);

        /// <summary>Gives how many bytes it filled in.</summary>
        int Receive(byte[] bytes, int start, int count);

        /// <summary>A transport that runs while the game's frames stand still sends this after each silence.</summary>
        void KeepAlive(byte[] frame, int silenceMs);
    }

    /// <summary>A transport that says which server it reaches, so that a guest can be saved for that one.</summary>
    internal interface IAddressed
    {
        /// <summary>It has no scheme, so that guests stay when their server gets a certificate.</summary>
        string Address { get; }
    }
}
