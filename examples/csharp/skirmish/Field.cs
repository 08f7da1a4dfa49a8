using Parlor.Rules;

partial class Skirmish
{
    // Lengths are in metres, from the lower left corner.
    public static class Field
    {
        public const int Width = 56;
        public const int Height = 26;

        public static readonly Fixed CastleRadius = 2;
        public static readonly Fixed Spacing = (Fixed)0.75;

        public static FixedVec2 Castle(int side) => new(side == 0 ? 3 : Width - 3, Height / 2);

        public static FixedVec2 Camp(int side) => new(side == 0 ? 12 : Width - 12, Height / 2);

        public static FixedVec2 Fit(FixedVec2 at) => new(
            Fixed.Clamp(at.X, Fixed.Half, Width - Fixed.Half), Fixed.Clamp(at.Y, Fixed.Half, Height - Fixed.Half));

        // The place of one of `count` units that stand in a square. A client may send any middle.
        public static FixedVec2 InBlock(FixedVec2 middle, int place, int count)
        {
            int rows = (int)Fixed.Ceiling(Fixed.Sqrt(count));
            int columns = (count + rows - 1) / rows;
            var offset = new FixedVec2(place / rows * 2 - (columns - 1), place % rows * 2 - (rows - 1));
            return Fit(Fit(middle) + offset * Spacing / 2);
        }
    }
}
