using System.Collections.Generic;
using Parlor.Rules;

public sealed partial class Snowball
{
    /// <summary>The ground, in metres from its middle. The rules move by it, and the screen draws it.</summary>
    public static class Field
    {
        public static readonly FixedVec2 Corner = new(12, 7);
        public static readonly Fixed PlayerRadius = (Fixed)0.5;
        public static readonly Fixed TreeRadius = 1;
        public static readonly IReadOnlyList<FixedVec2> Trees = new FixedVec2[] { new(0, 0), new(-4, 3), new(4, -3) };

        /// <summary>The seats start evenly spaced on an ellipse.</summary>
        public static FixedVec2 Start(int seat, int seats)
        {
            Fixed angle = 2 * Fixed.Pi * seat / seats;
            return new FixedVec2(-9 * Fixed.Cos(angle), 5 * Fixed.Sin(angle));
        }

        /// <summary>The nearest place where a player fits. So a player slides along a tree or an edge.</summary>
        public static FixedVec2 Fit(FixedVec2 at)
        {
            Fixed reach = TreeRadius + PlayerRadius;
            foreach (FixedVec2 tree in Trees)
            {
                if (FixedVec2.Distance(at, tree) < reach) at = tree + (at - tree).Normalized * reach;
            }
            FixedVec2 limit = Corner - FixedVec2.One * PlayerRadius;
            return FixedVec2.Max(-limit, FixedVec2.Min(at, limit));
        }

        public static bool StopsBall(FixedVec2 at)
        {
            foreach (FixedVec2 tree in Trees)
            {
                if (FixedVec2.Distance(at, tree) < TreeRadius) return true;
            }
            return Fixed.Abs(at.X) > Corner.X || Fixed.Abs(at.Y) > Corner.Y;
        }
    }
}
