namespace Parlor
{
    /// <summary>The first item of a client's message. docs/protocol.md and docs/udp.md give the others.</summary>
    internal enum ClientMessage { Hello, Call, Notify, Ping, OpenChannel, RepeatedNotifies, Acknowledgement }

    /// <summary>The first item of a server's message.</summary>
    internal enum ServerMessage { Welcome, Reply, Push, Pong, Bye, Grant, UnreliablePush, RepeatedFrames }
}
