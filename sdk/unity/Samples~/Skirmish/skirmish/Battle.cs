using System;
using Parlor.Rules;

partial class Skirmish
{
    // One frame of marching and fighting.
    private static class Battle
    {
        private const int ReloadFrames = 10;

        // A unit that stops within this many metres of the other castle goes on to it.
        private const int SiegeRange = 8;

        // A unit strikes within a metre. These are in metres, and in metres a frame.
        private static readonly Fixed Elbow = (Fixed)0.6;
        private static readonly Fixed Speed = (Fixed)0.2;
        private static readonly Fixed MaxPush = (Fixed)0.25;

        public static void Run(State state, RoomRandom random)
        {
            state.Grid.Fill(state.Units);

            // The armies take turns to go first, so that neither has the first blow.
            int first = state.FramesLeft % 2 * ArmySize;
            for (int count = 0; count < state.Units.Length; count++)
            {
                int unit = (first + count) % state.Units.Length;
                if (state.Units[unit].Health > 0) Act(state, unit, random);
            }
        }

        private static void Act(State state, int index, RoomRandom random)
        {
            ref Unit unit = ref state.Units[index];
            int rival = 1 - SideOf(index);
            FixedVec2 push = LookAround(state, index, out int enemy);
            bool isAtCastle = IsWithin(Field.Castle(rival) - unit.At, Field.CastleRadius + 1);

            if (unit.Reload > 0) unit.Reload--;
            if (unit.At == unit.Goal)
            {
                unit.Attacks = true;
                if (IsWithin(Field.Castle(rival) - unit.At, SiegeRange)) unit.Goal = Field.Castle(rival);
            }
            if (!unit.Attacks || (enemy == Grid.None && !isAtCastle))
            {
                unit.At = FixedVec2.MoveTowards(unit.At, unit.Goal, Speed);
            }
            else if (unit.Reload == 0)
            {
                unit.Reload = ReloadFrames;
                ref int health = ref enemy == Grid.None ? ref state.Castles[rival] : ref state.Units[enemy].Health;
                health = Math.Max(0, health - random.Between(1, 3));
            }
            if (push != FixedVec2.Zero) unit.At = Field.Fit(unit.At + FixedVec2.ClampMagnitude(push, MaxPush));
        }

        // Gives the push from units that stand too near, and finds an enemy in reach.
        private static FixedVec2 LookAround(State state, int index, out int enemy)
        {
            FixedVec2 at = state.Units[index].At;
            FixedVec2 push = FixedVec2.Zero;
            int cell = Grid.CellOf(at);
            enemy = Grid.None;
            for (int around = 0; around < 9; around++)
            {
                for (int other = state.Grid.First(cell, around); other != Grid.None; other = state.Grid.Next(other))
                {
                    if (other == index || state.Units[other].Health == 0) continue;
                    FixedVec2 away = at - state.Units[other].At;
                    if (SideOf(other) != SideOf(index) && IsWithin(away, 1)) enemy = other;
                    if (IsWithin(away, Elbow)) push += away * Fixed.Half;
                }
            }
            return push;
        }

        // On so small a field the raw numbers cannot overflow, and they are much quicker to multiply.
        private static bool IsWithin(FixedVec2 way, Fixed distance) =>
            way.X.Raw * way.X.Raw + way.Y.Raw * way.Y.Raw < distance.Raw * distance.Raw;
    }
}
