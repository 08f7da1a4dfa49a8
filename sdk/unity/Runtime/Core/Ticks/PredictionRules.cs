using Parlor.Rules;

namespace Parlor
{
    /// <summary>Gives a predictor a C# game's own step. Two states are the same if their bytes are.</summary>
    internal sealed class PredictionRules<TView, TOwn, TControl> : IPredictorRules<TView, TOwn, TControl>
        where TOwn : struct
    {
        private readonly IPrediction<TView, TOwn, TControl> _prediction;
        private readonly Codec<TOwn> _own;
        private readonly Writer _first = new Writer();
        private readonly Writer _second = new Writer();

        public PredictionRules(IPrediction<TView, TOwn, TControl> prediction, Codec<TOwn> own)
        {
            _prediction = prediction;
            _own = own;
        }

        public TOwn Own(TView view, int seat) => _prediction.Own(view, seat);

        public TOwn Advance(TOwn state, TControl control) => _prediction.Advance(state, control);

        public TOwn Blend(TOwn first, TOwn second, double part) => _prediction.Blend(first, second, part);

        public bool AreSame(TOwn first, TOwn second)
        {
            _first.Length = 0;
            _second.Length = 0;
            _own.Write(_first, first);
            _own.Write(_second, second);
            return _first.HasSameBytes(_second);
        }
    }
}
