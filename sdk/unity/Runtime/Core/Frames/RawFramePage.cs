using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>Stored frames. Unlike the generated page, it keeps their bytes as they were sent.</summary>
    internal class RawFramePage : Record
    {
        public static readonly Codec<RawFramePage> Codec = Codecs.Class(() => new RawFramePage());

        private static readonly Codec<List<ArraySegment<byte>>> FramesCodec = Codecs.List(RawCodec.Instance);

        public List<ArraySegment<byte>> Frames = new List<ArraySegment<byte>>();
        public long? Next;

        public override void Visit(ref Fields fields)
        {
            fields.Add("frames", ref Frames, FramesCodec);
            fields.Add("next", ref Next, Codecs.OptionalLong);
        }
    }

    /// <summary>Frames of a finished match, with what that match started from.</summary>
    internal sealed class RawMatchPage : RawFramePage
    {
        public static new readonly Codec<RawMatchPage> Codec = Codecs.Class(() => new RawMatchPage());

        private long _seed;
        private int _seats;
        private int _teams;
        private int _tickRate;
        private Value _options = Value.Null;

        public MatchSetup Setup => new MatchSetup(_seed, _seats, _teams, _tickRate, _options);

        public override void Visit(ref Fields fields)
        {
            base.Visit(ref fields);
            fields.Add("seed", ref _seed, Codecs.Long);
            fields.Add("seats", ref _seats, Codecs.Int);
            fields.Add("teams", ref _teams, Codecs.Int);
            fields.Add("tick_rate", ref _tickRate, Codecs.Int);
            fields.Add("options", ref _options, Codecs.Any);
        }
    }
}
