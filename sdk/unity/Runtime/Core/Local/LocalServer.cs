using System;
using System.Collections.Generic;
using Parlor.Local;
using Parlor.Rules;

namespace Parlor
{
    /// <summary>
    /// Runs games in C# for clients in this process, with no network, thread or file. It works only while one of its
    /// clients is polled, and keeps time by the clock of the first. Use it and all its clients from one thread.
    /// </summary>
    public sealed class LocalServer
    {
        // The rest of a longer frame is given up, so a game that was paused goes on where it stopped.
        private const double LongestFrameMs = 250;

        private readonly Game[] _games;
        private readonly List<LocalLink> _links = new List<LocalLink>();
        private readonly Queue<KeyValuePair<LocalLink, byte[]>> _inbox = new Queue<KeyValuePair<LocalLink, byte[]>>();
        private Lobby _lobby;
        private LocalRoutes _routes;
        private Func<double> _clock;
        private double _polledAt;
        private double _time;

        public LocalServer(params Game[] games)
        {
            if (games == null || games.Length == 0) throw new ArgumentException("give a game", nameof(games));
            foreach (Game game in games)
            {
                if (game?.FrameRules != null)
                {
                    throw new ArgumentException($"{game.Name} uses frame sync, which needs a server");
                }
                if (game?.Rules == null)
                {
                    throw new ArgumentException($"only a game in C# can run offline, and {game?.Name} is none");
                }
                game.Rules.Settings.Validate();
            }
            _games = (Game[])games.Clone();
        }

        /// <summary>
        /// With a seed, the same calls at the same times give the same matches. The first client's connection reads it.
        /// </summary>
        public long? Seed { get; set; }

        /// <summary>How long a bot waits before its command, so that people can follow. It is at least 1.</summary>
        public int BotDelayMs { get; set; } = 800;

        /// <summary>When <see cref="IBotTurn.IsOutOfTime"/> turns true. The frame waits for as long.</summary>
        public double BotThinkMs { get; set; } = 50;

        /// <summary>
        /// Takes the place of the enter hook. It returns a seat's data or null, or throws
        /// <see cref="RefusedException"/>.
        /// </summary>
        public Func<SeatRequest, object> SeatData { get; set; }

        internal IEnumerable<LocalRoom> Rooms => _lobby.OpenRooms;

        /// <summary>Makes a client, which is one more player. In Unity, call `UnityClient.Local(server)`.</summary>
        public Client Connect(ClientOptions options = null)
        {
            // A guest or a session that was saved belongs to a real server, and so may these very options.
            options = options?.Copy() ?? new ClientOptions();
            options.SaveGuest = false;
            options.Tokens = null;
            if (_clock == null) Start(options.Clock);
            return new Client(() => Accept(options), options) { LocalServer = this };
        }

        /// <summary>The message waits for the next poll, so that no rules run inside a client's call.</summary>
        internal void Receive(LocalLink link, byte[] message) =>
            _inbox.Enqueue(new KeyValuePair<LocalLink, byte[]>(link, message));

        internal void Poll()
        {
            while (_inbox.Count > 0)
            {
                KeyValuePair<LocalLink, byte[]> next = _inbox.Dequeue();
                next.Key.Handle(next.Value.ToReader(), _routes, _polledAt);
            }
            for (int index = 0; index < _links.Count; index++)
            {
                if (!_links[index].IsClosed) continue;
                _routes.Disconnect(_links[index]);
                _links.RemoveAt(index--);
            }

            double now = _clock();
            double frameMs = Math.Max(0, now - _polledAt);
            long before = (long)_time;
            _polledAt = now;
            _time += Math.Min(frameMs, LongestFrameMs);
            _routes.Queue.Advance((long)_time - before, _links);
            _lobby.Advance((long)_time - before, wasPaused: frameMs > LongestFrameMs);
        }

        private void Start(Func<double> clock)
        {
            _clock = clock;
            _polledAt = clock();
            var random = new SeededRandom(Seed ?? BitConverter.ToInt64(Guid.NewGuid().ToByteArray(), 0));
            _lobby = new Lobby(this, _games, random);
            _routes = new LocalRoutes(_lobby, random);
        }

        private LocalLink Accept(ClientOptions options)
        {
            var link = new LocalLink(this, options);
            _links.Add(link);
            return link;
        }
    }
}
