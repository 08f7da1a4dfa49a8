using System;
using Parlor.Rules;

namespace Parlor
{
    /// <summary>A real number is finite on the wire. With a scale, it is rounded to so many steps in 1.</summary>
    internal class RealCodec<T> : Codec<T>
    {
        private readonly int _scale;
        private readonly double _max;
        private readonly Func<double, T> _fromDouble;
        private readonly Func<T, double> _toDouble;

        public RealCodec(int scale, double max, Func<double, T> fromDouble, Func<T, double> toDouble)
        {
            _scale = scale;
            _max = scale == 0 ? max : (double)CompactDecoder.MaxSteps / scale;
            _fromDouble = fromDouble;
            _toDouble = toDouble;
        }

        internal override Codec<T> NewSaved() => new SavedReal<T>(_fromDouble, _toDouble);

        internal override void Write(Writer writer, T value)
        {
            double real = _toDouble(value);
            if (!IsFinite(real)) throw new UnsendableException("is not a finite number");
            if (Math.Abs(real) > _max)
            {
                throw new UnsendableException("is more than 10^15 steps of its precision from zero");
            }
            writer.Real(Rounded(real));
        }

        internal override void Read(Reader reader, ref T value) => value = InRange(Expected.Number(reader));

        internal override void Update(Baseline source, ref T value)
        {
            if (source.Is(CompactKind.Real)) value = InRange(source.Real);
            else base.Update(source, ref value);
        }

        internal static bool IsFinite(double real) => Math.Abs(real) <= double.MaxValue;

        private T InRange(double real)
        {
            if (Math.Abs(real) <= _max) return _fromDouble(Rounded(real));
            if (!IsFinite(real)) throw Expected.Error("a finite number");
            throw _scale == 0 ? Expected.Error("a number that fits a float") : Expected.Range(-_max, _max);
        }

        // Halves go away from zero, as on the server. `Math.Round` differs between runtimes just below a half.
        private double Rounded(double real)
        {
            if (_scale == 0) return real;
            double exact = Math.Abs(real * _scale);
            long steps = (long)exact;
            if (exact - steps >= 0.5) steps++;
            return (double)(real < 0 ? -steps : steps) / _scale;
        }
    }

    /// <summary>A double holds each number of steps that the wire allows, so nothing is lost.</summary>
    internal sealed class FixedCodec : RealCodec<Fixed>
    {
        private const int Scale = 1 << 16;

        public FixedCodec() : base(Scale, 0, real => Fixed.FromRaw((long)(real * Scale)), value => (double)value)
        {
        }

        internal override Codec<Fixed> NewSaved() => new SavedFixed();
    }
}
