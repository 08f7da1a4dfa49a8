using System.Collections.Generic;

namespace Parlor
{
    public sealed class MatchResult : Record
    {
        internal static readonly Codec<MatchResult> Codec = Codecs.Class(() => new MatchResult(), omitsNulls: true);
        internal static readonly Codec<MatchResult> OptionalCodec = Codecs.Optional(Codec);
        private static readonly Codec<List<int>> RanksCodec = Codecs.Optional(Codecs.Ints);

        /// <summary>Seats. None is a draw, unless the match is void.</summary>
        public List<int> Winners = new List<int>();

        public string Reason;

        /// <summary>By seat. Empty in a game without points.</summary>
        public List<long> Scores = new List<long>();

        /// <summary>Each seat's place from 1, or 0 if it has none. Null unless the game gave places.</summary>
        public List<int> Ranks;

        /// <summary>Nobody moved, so the match counts for nothing.</summary>
        public bool IsVoid => Winners.Count == 0 && Reason == "void";

        public override void Visit(ref Fields fields)
        {
            fields.Add("winners", ref Winners, Codecs.Ints);
            fields.Add("reason", ref Reason, Codecs.Text);
            fields.Add("scores", ref Scores, Codecs.Longs);
            fields.AddIfSet("ranks", ref Ranks, RanksCodec);
        }
    }

    /// <summary>The scores since a seat last changed hands, each list by seat.</summary>
    public sealed class ScoreSheet : Record
    {
        internal static readonly Codec<ScoreSheet> Codec = Codecs.Class(() => new ScoreSheet());
        private static readonly Codec<List<List<long>>> RoundsCodec = Codecs.List(Codecs.Longs);

        public List<long> Totals = new List<long>();

        /// <summary>The last 32 matches, oldest first.</summary>
        public List<List<long>> Rounds = new List<List<long>>();

        public override void Visit(ref Fields fields)
        {
            fields.Add("totals", ref Totals, Codecs.Longs);
            fields.Add("rounds", ref Rounds, RoundsCodec);
        }
    }
}
