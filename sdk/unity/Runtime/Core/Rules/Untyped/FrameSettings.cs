namespace Parlor.Rules
{
    /// <summary>The settings of a class of frame rules. The keys are those of a `lockstep` room's options.</summary>
    internal sealed class FrameSettings : Record
    {
        public int TickRate;
        public int Teams;
        public int ChecksumInterval;
        public int SnapshotInterval;
        public int WatchDelayMs;

        public override void Visit(ref Fields fields)
        {
            fields.Add("tick_rate", ref TickRate, Codecs.Int);
            fields.Add("teams", ref Teams, Codecs.Int);
            fields.Add("checksum_interval", ref ChecksumInterval, Codecs.Int);
            fields.Add("snapshot_interval", ref SnapshotInterval, Codecs.Int);
            fields.Add("watch_delay_ms", ref WatchDelayMs, Codecs.Int);
        }

        /// <summary>A room would refuse these too, but the author should learn of it as the game loads.</summary>
        public void Validate()
        {
            GameSettings.ExpectBetween("TickRate", TickRate, 1, 120);
            GameSettings.ExpectBetween("ChecksumInterval", ChecksumInterval, 0, 100000);
            GameSettings.ExpectBetween("SnapshotInterval", SnapshotInterval, 0, 100000);
            GameSettings.ExpectBetween("WatchDelayMs", WatchDelayMs, 0, 600000);
        }
    }
}
