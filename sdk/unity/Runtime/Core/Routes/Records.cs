using System.Collections.Generic;

namespace Parlor
{
    public sealed class GameRecord : Record
    {
        internal static readonly Codec<GameRecord> Codec = Codecs.Class(() => new GameRecord());
        internal static readonly Codec<List<GameRecord>> ListCodec = Codecs.List(Codec);

        public string Game;
        public int Played;
        public int Won;

        /// <summary>Null before a rated match.</summary>
        public int? Rating;

        /// <summary>What the last rated match did to the rating.</summary>
        public int? Change;

        public override void Visit(ref Fields fields)
        {
            fields.Add("game", ref Game, Codecs.Text);
            fields.Add("played", ref Played, Codecs.Int);
            fields.Add("won", ref Won, Codecs.Int);
            fields.Add("rating", ref Rating, Codecs.OptionalInt);
            fields.Add("change", ref Change, Codecs.OptionalInt);
        }
    }

    public sealed class Profile : Record
    {
        internal static readonly Codec<Profile> Codec = Codecs.Class(() => new Profile());

        public string Player;
        public string Name;
        public bool Guest;
        public List<GameRecord> Games = new List<GameRecord>();

        public override void Visit(ref Fields fields)
        {
            fields.Add("player", ref Player, Codecs.Text);
            fields.Add("name", ref Name, Codecs.OptionalText);
            fields.Add("guest", ref Guest, Codecs.Bool);
            fields.Add("games", ref Games, GameRecord.ListCodec);
        }
    }

    public sealed class MatchSummary : Record
    {
        internal static readonly Codec<MatchSummary> Codec = Codecs.Class(() => new MatchSummary());
        internal static readonly Codec<List<MatchSummary>> ListCodec = Codecs.List(Codec);

        public string Match;
        public string Room;
        public string Game;
        public Value Options = Value.Null;

        /// <summary>By seat.</summary>
        public List<Player> Players = new List<Player>();

        public MatchResult Result;
        public List<int> Quitters = new List<int>();
        public bool Rated;

        /// <summary>Milliseconds since 1970.</summary>
        public long FinishedAt;

        public override void Visit(ref Fields fields)
        {
            fields.Add("match", ref Match, Codecs.Text);
            fields.Add("room", ref Room, Codecs.Text);
            fields.Add("game", ref Game, Codecs.Text);
            fields.Add("options", ref Options, Codecs.Any);
            fields.Add("players", ref Players, Player.ListCodec);
            fields.Add("result", ref Result, MatchResult.Codec);
            fields.Add("quitters", ref Quitters, Codecs.Ints);
            fields.Add("rated", ref Rated, Codecs.Bool);
            fields.Add("finished_at", ref FinishedAt, Codecs.Long);
        }
    }

    public sealed class History : Record
    {
        internal static readonly Codec<History> Codec = Codecs.Class(() => new History());

        /// <summary>Newest first.</summary>
        public List<MatchSummary> Matches = new List<MatchSummary>();

        /// <summary>The `after` of the next page, or null on the last.</summary>
        public string Next;

        public override void Visit(ref Fields fields)
        {
            fields.Add("matches", ref Matches, MatchSummary.ListCodec);
            fields.Add("next", ref Next, Codecs.OptionalText);
        }
    }

    public sealed class LeaderboardEntry : Player
    {
        internal static new readonly Codec<LeaderboardEntry> Codec = Codecs.Class(() => new LeaderboardEntry());
        internal static new readonly Codec<List<LeaderboardEntry>> ListCodec = Codecs.List(Codec);

        /// <summary>Equal ratings share one.</summary>
        public int Rank;

        public int Rating;
        public int Change;

        public override void Visit(ref Fields fields)
        {
            base.Visit(ref fields);
            fields.Add("rank", ref Rank, Codecs.Int);
            fields.Add("rating", ref Rating, Codecs.Int);
            fields.Add("change", ref Change, Codecs.Int);
        }
    }

    public sealed class Leaderboard : Record
    {
        internal static readonly Codec<Leaderboard> Codec = Codecs.Class(() => new Leaderboard());

        /// <summary>Best first.</summary>
        public List<LeaderboardEntry> Entries = new List<LeaderboardEntry>();

        public override void Visit(ref Fields fields)
        {
            fields.Add("entries", ref Entries, LeaderboardEntry.ListCodec);
        }
    }
}
