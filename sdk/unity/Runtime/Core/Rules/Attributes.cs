using System;

namespace Parlor.Rules
{
    /// <summary>A client's number outside this range is refused with `bad_argument`, before the rules see it.</summary>
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class BetweenAttribute : Attribute
    {
        /// <summary>Both ends are allowed.</summary>
        public BetweenAttribute(long min, long max)
        {
            Min = min;
            Max = max;
        }

        public long Min { get; }

        public long Max { get; }
    }

    /// <summary>Rounds a float or a double as it is sent, so that patches are small. The state stays exact.</summary>
    [AttributeUsage(AttributeTargets.Field | AttributeTargets.Property)]
    public sealed class RoundedAttribute : Attribute
    {
        /// <summary>With 100, it is sent in steps of 0.01.</summary>
        public RoundedAttribute(int stepsInOne)
        {
            StepsInOne = stepsInOne;
        }

        public int StepsInOne { get; }
    }
}
