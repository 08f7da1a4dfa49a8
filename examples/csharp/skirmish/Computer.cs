using Parlor.Rules;

partial class Skirmish
{
    // A frame-sync room has no bots, so the opponent is a part of the rules and every client runs it.
    private static class Computer
    {
        private const int FramesPerWave = 150;
        private const int WaveSize = 50;

        // A wave of units from the camp goes to a random place in the middle, and the wave before it to the castle.
        public static void Command(State state, int side, IFrameRoom room)
        {
            if (room.Frame % FramesPerWave != 0) return;
            var meeting = new FixedVec2(Field.Width / 2, room.Random.Between(4, Field.Height - 4));
            int sent = 0;
            for (int index = side * ArmySize; index < (side + 1) * ArmySize; index++)
            {
                ref Unit unit = ref state.Units[index];
                if (unit.Health == 0) continue;
                bool isInCamp = unit.Goal == Field.InBlock(Field.Camp(side), index % ArmySize, ArmySize);
                if (!isInCamp) unit.Goal = Field.Castle(1 - side);
                else if (sent < WaveSize) unit.Goal = Field.InBlock(meeting, sent++, WaveSize);
            }
        }
    }
}
