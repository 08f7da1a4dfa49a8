using System;

namespace Parlor.Rules
{
    /// <summary>The settings of a class of rules, read once. `Seats` and `MinSeats` are for default options.</summary>
    internal sealed class GameSettings : Record
    {
        public const int MaxSeats = 256;
        public const int MaxWorldSeats = 4096;

        public int Seats;
        public int MinSeats;
        public int Teams;
        public bool LateJoin;
        public bool DropIn;
        public bool Endless;
        public bool Secrets;
        public bool Signals;
        public bool BotsCover;
        public bool FrameSync;
        public bool HasTurns;
        public bool HasTicks;
        public bool IsWorld;
        public int TurnMs;
        public int TickRate;
        public int MaxLag;
        public int Sight;

        public override void Visit(ref Fields fields)
        {
            fields.Add("seats", ref Seats, Codecs.Int);
            fields.Add("min_seats", ref MinSeats, Codecs.Int);
            fields.Add("teams", ref Teams, Codecs.Int);
            fields.Add("late_join", ref LateJoin, Codecs.Bool);
            fields.Add("drop_in", ref DropIn, Codecs.Bool);
            fields.Add("endless", ref Endless, Codecs.Bool);
            fields.Add("secrets", ref Secrets, Codecs.Bool);
            fields.Add("signals", ref Signals, Codecs.Bool);
            fields.Add("bots_cover", ref BotsCover, Codecs.Bool);
            fields.Add("frame_sync", ref FrameSync, Codecs.Bool);
            fields.Add("turn_ms", ref TurnMs, Codecs.Int);
            fields.Add("tick_rate", ref TickRate, Codecs.Int);
            fields.Add("max_lag", ref MaxLag, Codecs.Int);
            fields.Add("sight", ref Sight, Codecs.Int);
        }

        /// <summary>Throws an <see cref="InvalidOperationException"/> that names the setting.</summary>
        public void Validate()
        {
            ExpectBetween("Seats", Seats, 1, IsWorld ? MaxWorldSeats : MaxSeats);
            ExpectBetween("the Min of Seats", MinSeats, 0, Seats);
            if (Teams != 0) ExpectBetween("Teams", Teams, FrameSync ? 1 : 2, Seats);
            if (TurnMs != 0) ExpectBetween("TurnMs", TurnMs, 100, 86400000);
            if (HasTicks) ExpectBetween("TickRate", TickRate, 10, 120);
            ExpectBetween("MaxLag", MaxLag, 0, 120);
            if (IsWorld) ExpectBetween("Sight", Sight, 1, 1000000);
            if (Endless && !DropIn) throw new InvalidOperationException("Endless needs DropIn");
            if (DropIn && MinSeats > 1)
            {
                throw new InvalidOperationException(
                    "a DropIn game starts with its first player; to wait for more, use LateJoin in its place");
            }
        }

        public static void ExpectBetween(string setting, int value, int min, int max)
        {
            if (value >= min && value <= max) return;
            throw new InvalidOperationException(
                FormattableString.Invariant($"{setting} is {value}, and must be from {min} to {max}"));
        }
    }
}
