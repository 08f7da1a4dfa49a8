using System.Collections.Generic;
using System.Linq;
using Parlor;
using Parlor.Rules;

public sealed partial class GAME_CLASS : TurnRules<None, GAME_CLASS.State, GAME_CLASS.View>
{
    public sealed class State
    {
        public int?[] Board = new int?[9]; // Each cell has the seat that marked it, or null.
        public int? Turn;
    }

    public sealed class View
    {
        public int?[] Board = new int?[9];
        public int? Turn;
    }

    public sealed class Mark : Command
    {
        [Between(0, 8)] public int Cell;
    }

    private static readonly IReadOnlyList<(int A, int B, int C)> Lines =
        new[] { (0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6) };

    public override State Setup(None options, IRoom room) => new State { Turn = room.FirstSeat };

    public override View ViewFor(State state, int? seat, ISeating seating) =>
        new View { Board = state.Board, Turn = state.Turn };

    public override bool Awaits(State state, int seat, ISeating seating) => seat == state.Turn;

    public override Refusal? Check(State state, int seat, Command command, ISeating seating)
    {
        if (seat != state.Turn) return new Refusal("not_your_turn", "wait for the other player");
        if (state.Board[((Mark)command).Cell] != null) return new Refusal("occupied", "that cell is taken");
        return null;
    }

    public override void Apply(State state, int seat, Command command, IRoom room)
    {
        int?[] board = state.Board;
        board[((Mark)command).Cell] = seat;
        state.Turn = null;
        if (Lines.Any(line => board[line.A] == seat && board[line.B] == seat && board[line.C] == seat))
        {
            room.Finish(new MatchResult { Winners = { seat }, Reason = "line" });
        }
        else if (!board.Contains(null))
        {
            room.Finish(new MatchResult { Reason = "full_board" });
        }
        else
        {
            state.Turn = 1 - seat;
        }
    }

    public override Command Bot(View view, IBotTurn turn)
    {
        List<int> free = Enumerable.Range(0, 9).Where(cell => view.Board[cell] == null).ToList();
        return new Mark { Cell = turn.Random.Pick(free) };
    }
}
