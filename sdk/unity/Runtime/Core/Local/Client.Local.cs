namespace Parlor
{
    public sealed partial class Client
    {
        /// <summary>Null unless the client plays offline.</summary>
        internal LocalServer LocalServer { get; set; }

        /// <summary>
        /// Plays a game in C# with no server: its rules and bots run inside <see cref="Poll"/>. For several clients in
        /// one room, or for settings such as a seed, make a <see cref="Parlor.LocalServer"/>.
        /// </summary>
        public static Client Local(Game game, ClientOptions options = null) => new LocalServer(game).Connect(options);
    }
}
