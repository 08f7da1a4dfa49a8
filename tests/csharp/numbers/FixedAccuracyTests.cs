using System;
using System.Globalization;
using System.Numerics;
using Parlor.Rules;

namespace Parlor.Tests.Numbers;

/// <summary>Holds <see cref="Fixed"/> to .NET's big integers and doubles, on far more inputs than the vectors.</summary>
public static class FixedAccuracyTests
{
    private const int Seed = 18;
    private const int One = 65536;
    private const double MaxErrorInSteps = 0.501;

    public static void ProductsQuotientsAndRootsAreTheNearestStep()
    {
        var random = new SplitMixRandom(Seed);
        for (int round = 0; round < 50_000; round++)
        {
            Fixed a = OfAnySize(random), b = OfAnySize(random);
            string inputs = $"for {a.Raw} and {b.Raw} of seed {Seed}";
            Expect.True((a * b).Raw == Nearest((BigInteger)a.Raw * b.Raw, One), "the product " + inputs);
            Expect.True(b == 0 || (a / b).Raw == Nearest((BigInteger)a.Raw * One, b.Raw), "the quotient " + inputs);

            BigInteger twiceRoot = 2 * (BigInteger)Fixed.Sqrt(Fixed.Abs(a)).Raw;
            BigInteger square = 4 * (BigInteger)Fixed.Abs(a).Raw * One;
            bool isNearest = BigInteger.Pow(twiceRoot - 1, 2) < square && square < BigInteger.Pow(twiceRoot + 1, 2);
            Expect.True(a == 0 || isNearest, "the root " + inputs);
        }
    }

    public static void EachAngleOfATurnHasItsSineAndCosine()
    {
        for (Fixed angle = -Fixed.Pi; angle <= Fixed.Pi; angle += Fixed.Epsilon)
        {
            ExpectNear(Math.Sin((double)angle), Fixed.Sin(angle), angle);
            ExpectNear(Math.Cos((double)angle), Fixed.Cos(angle), angle);
        }
    }

    public static void EachSineAndCosineHasItsAngle()
    {
        for (Fixed value = -1; value <= 1; value += Fixed.Epsilon)
        {
            ExpectNear(Math.Asin((double)value), Fixed.Asin(value), value);
            ExpectNear(Math.Acos((double)value), Fixed.Acos(value), value);
        }
    }

    public static void LargeArgumentsAreAsExactAsSmallOnes()
    {
        var random = new SplitMixRandom(Seed);
        for (int round = 0; round < 100_000; round++)
        {
            // A double holds 53 bits.
            Fixed y = OfAnySize(random) / 1024, x = OfAnySize(random) / 1024;
            ExpectNear(Math.Sin((double)y), Fixed.Sin(y), y);
            ExpectNear(Math.Atan2((double)y, (double)x), Fixed.Atan2(y, x), (y, x));
        }
    }

    public static void EachFractionsTextLeadsBackToIt()
    {
        for (Fixed value = -2; value <= -1; value += Fixed.Epsilon)
        {
            Expect.Equal(value, (Fixed)double.Parse(value.ToString(), CultureInfo.InvariantCulture));
        }
    }

    private static Fixed OfAnySize(RoomRandom random) => Fixed.FromRaw((long)random.NextBits() >> random.Below(64));

    private static BigInteger Nearest(BigInteger dividend, BigInteger divisor)
    {
        BigInteger size = (2 * BigInteger.Abs(dividend) + BigInteger.Abs(divisor)) / (2 * BigInteger.Abs(divisor));
        return BigInteger.Clamp(size * dividend.Sign * divisor.Sign, long.MinValue, long.MaxValue);
    }

    private static void ExpectNear<T>(double expected, Fixed actual, T input)
    {
        if (Math.Abs(expected * One - actual.Raw) <= MaxErrorInSteps) return;
        throw new InvalidOperationException($"expected {expected} for {input} of seed {Seed}, but found {actual}");
    }
}
