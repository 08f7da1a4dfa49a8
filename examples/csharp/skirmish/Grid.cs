using Parlor.Rules;

partial class Skirmish
{
    // Lists the living units by square metre, so that each compares itself with a few neighbours and not with all.
    // It is made again in each frame, and lies in the state because rules keep nothing anywhere else.
    public sealed class Grid
    {
        public const int None = -1;

        private const int Columns = Field.Width + 2;

        // The border of empty cells spares a check for the field's edge.
        internal int[] FirstInCell = new int[Columns * (Field.Height + 2)];
        internal int[] NextInCell = new int[2 * ArmySize];

        public void Fill(Unit[] units)
        {
            for (int cell = 0; cell < FirstInCell.Length; cell++) FirstInCell[cell] = None;
            for (int unit = 0; unit < units.Length; unit++)
            {
                if (units[unit].Health == 0) continue;
                int cell = CellOf(units[unit].At);
                NextInCell[unit] = FirstInCell[cell];
                FirstInCell[cell] = unit;
            }
        }

        public static int CellOf(FixedVec2 at) => ((int)at.Y + 1) * Columns + (int)at.X + 1;

        // `around` is from 0 to 8, for the cell and its eight neighbours.
        public int First(int cell, int around) => FirstInCell[cell + (around / 3 - 1) * Columns + around % 3 - 1];

        public int Next(int unit) => NextInCell[unit];
    }
}
