using System;
using System.Linq;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>What is fixed about a room: its game, options, seats and clock.</summary>
    internal sealed class RoomSpec
    {
        private const int MaxOptionsBytes = 512;
        private const int MaxSeatDataBytes = 16 << 10;
        private const int QueueTurnMs = 60000;

        private readonly LocalServer _server;

        /// <summary>Refuses options or a clock that do not fit the game.</summary>
        public RoomSpec(LocalServer server, Game game, Arguments args, bool isForQueue)
        {
            _server = server;
            Game = game.Name;
            Rules = game.Rules;
            Settings = Rules.Settings;
            HasOwner = !isForQueue && !Settings.IsWorld;
            Listed = args.Bool("listed", true);
            bool needsClock = isForQueue && Settings.HasTurns && Settings.TurnMs == 0;
            TurnMs = args.OptionalInt("turn_ms") ?? (needsClock ? QueueTurnMs : Settings.TurnMs);
            CheckClock();
            Options = CompleteOptions(args.Map("options"));
            SeatRange seats = Rules.Seats(Options.ToReader());
            Seats = seats.Max;
            MinSeats = seats.Min;
            CheckSeats();
        }

        public string Game { get; }

        public UntypedRules Rules { get; }

        public GameSettings Settings { get; }

        public byte[] Options { get; }

        public int Seats { get; }

        /// <summary>0 if the game has no range of seats.</summary>
        public int MinSeats { get; }

        public int TurnMs { get; }

        public bool Listed { get; }

        public bool HasOwner { get; }

        public bool HasBot => (Rules.Traits & Traits.OverridesBot) != 0;

        public bool BotsCover => Settings.BotsCover && HasBot;

        public bool HasMatches => !Settings.Endless && !Settings.IsWorld;

        public bool TakesLateJoins => Settings.DropIn || Settings.LateJoin;

        public bool AllowsEmptySeats => TakesLateJoins || MinSeats > 0 || Settings.Teams > 0;

        public int PlayersNeeded => Settings.DropIn ? 1 : MinSeats > 0 ? MinSeats : Seats;

        /// <summary>In a game without teams, each seat is a side of its own.</summary>
        public int SideOf(int seat) => Settings.Teams > 0 ? seat % Settings.Teams : seat;

        public bool IsSameKind(RoomSpec other) =>
            Game == other.Game && TurnMs == other.TurnMs && Options.SequenceEqual(other.Options);

        /// <summary>Asks <see cref="LocalServer.SeatData"/>, which may refuse. Null is no data.</summary>
        public byte[] DataFor(int seat, Player who, bool isBot, Value args)
        {
            var request = new SeatRequest
            {
                Game = Game,
                Options = Options.ToValue(),
                Seat = seat,
                Player = new SeatedPlayer { Id = who.Id, Name = who.Name, Guest = who.Guest, Bot = isBot },
                Args = args,
            };
            try
            {
                object data = _server.SeatData?.Invoke(request);
                return data == null ? null : EncodeSeatData(data);
            }
            catch (RefusedException refused)
            {
                throw new LocalRefusal(refused.Refusal);
            }
        }

        public byte[] EncodeSeatData(object data)
        {
            var writer = new Writer();
            Rules.Codecs.Write(writer, data);
            if (writer.Length > MaxSeatDataBytes)
            {
                throw new InvalidOperationException("a seat's data is at most 16 KiB");
            }
            return writer.ToArray();
        }

        private void CheckClock()
        {
            if (TurnMs == 0) return;
            if (!Settings.HasTurns) throw LocalRefusal.BadArgument("turn_ms: this game has no turns");
            if (TurnMs < 100 || TurnMs > 86400000)
            {
                throw LocalRefusal.BadArgument("turn_ms: expected 0, or 100 to 86400000");
            }
        }

        private byte[] CompleteOptions(Value given)
        {
            var complete = new Writer();
            try
            {
                Rules.CompleteOptions(given.Encode().ToReader(), complete);
            }
            catch (ParlorException error)
            {
                throw LocalRefusal.BadArgument("options: " + error.Message);
            }
            if (complete.Length > MaxOptionsBytes) throw LocalRefusal.BadArgument("options: they are above 512 bytes");
            return complete.ToArray();
        }

        private void CheckSeats()
        {
            int most = Settings.IsWorld ? GameSettings.MaxWorldSeats : GameSettings.MaxSeats;
            if (Seats < 1 || Seats > most)
            {
                throw LocalRefusal.BadArgument(FormattableString.Invariant($"options: a room has 1 to {most} seats"));
            }
            if (MinSeats < 0 || MinSeats > Seats)
            {
                throw LocalRefusal.BadArgument("options: a match cannot need more players than it has seats");
            }
            if (Settings.Teams > Seats) throw LocalRefusal.BadArgument("options: each team needs a seat");
        }
    }
}
