using Parlor.Rules;
using Parlor.Server;

// How `parlor test` plays this game. Neither the server nor Unity compiles this folder.
public sealed class GAME_CLASSTest : GameTest<None, GAME_CLASS.State, GAME_CLASS.View>
{
    // A command that this seat might try, legal or not.
    public override Command Propose(GAME_CLASS.View view, int seat, RoomRandom random) =>
        new GAME_CLASS.Mark { Cell = random.Below(9) };

    // Once the game has secrets, override Reshuffle, and change there all that a seat must not know.
}
