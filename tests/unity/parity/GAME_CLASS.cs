using System;
using System.Collections.Generic;
using System.Linq;
using Parlor;
using Parlor.Rules;

/// <summary>
/// Shows all that its room tells it. scripts/test-csharp-games makes a game of this for each way to take seats.
/// </summary>
public sealed partial class GAME_CLASS : TurnRules<GAME_CLASS.Options, GAME_CLASS.State, GAME_CLASS.View>
{
    public sealed class Options
    {
        [Between(0, 4)] public int Min;
        [Between(2, 4)] public int Max = 2;
    }

    public sealed class State
    {
        public List<string> Log = new();
        public int Turn;
    }

    public sealed class View
    {
        public List<string> Log = new();
        public int? Viewer;
        public string Players = "";
    }

    public sealed class Purse
    {
        public int Coins;
    }

    public sealed class Say : Command
    {
        public string Word = "";
        [Between(0, 3)] public int Seat;
    }

    public sealed class Said : RoomEvent
    {
        public string Word = "";
    }

    private static string Variant => nameof(GAME_CLASS);

    public override int Teams => Variant == "League" ? 2 : 0;

    public override bool LateJoin => Variant is "League" or "Club";

    public override bool BotsCover => Variant is "Covered" or "Club";

    public override bool DropIn => Variant is "Arcade" or "Hall";

    public override bool Endless => Variant == "Hall";

    public override bool Secrets => true;

    public override SeatRange Seats(Options options) => new(options.Min, options.Max);

    public override State Setup(Options options, IRoom room) =>
        new() { Turn = room.FirstSeat, Log = { $"setup {room.FirstSeat} {Players(room)}" } };

    public override View ViewFor(State state, int? seat, ISeating seating) =>
        new() { Log = state.Log, Viewer = seat, Players = Players(seating) };

    public override bool Awaits(State state, int seat, ISeating seating) => seat == state.Turn;

    public override Refusal? Check(State state, int seat, Command command, ISeating seating) =>
        ((Say)command).Word == "taboo" ? new Refusal("taboo", "do not say that") : null;

    public override void Apply(State state, int seat, Command command, IRoom room)
    {
        var say = (Say)command;
        int other = say.Seat % room.Seats;
        state.Log.Add($"{seat} says {say.Word}");
        state.Turn = other;
        room.Emit(new Said { Word = say.Word });
        switch (say.Word)
        {
            case "whisper":
                room.EmitTo(other, new Said { Word = "only" });
                room.EmitExcept(other, new Said { Word = "except" });
                break;
            case "pay":
                room.SetData(seat, new Purse { Coins = room.Data<Purse>(seat).Coins + 1 });
                room.SetProperty("payer", seat);
                break;
            case "win" when !Endless:
                room.Finish(new MatchResult { Winners = { other }, Scores = Each(room, each => (long)each - other) });
                break;
            case "rank" when !Endless:
                room.Finish(new MatchResult { Reason = "ranks", Ranks = Each(room, each => 1 + each * other % 3) });
                break;
            case "wait":
                room.SetTimer(2, 20);
                room.SetTimer(1, 20);
                break;
            case "doom":
                room.SetTimer(0, 20);
                break;
            case "fail":
                throw new InvalidOperationException("as the test asks");
        }
    }

    public override void OnTimer(State state, int timer, IRoom room) => state.Log.Add($"timer {2 / timer}");

    public override void OnSeat(State state, int seat, SeatChange change, IRoom room) =>
        state.Log.Add($"{seat} {change} {Players(room)}");

    public override Command Bot(View view, IBotTurn turn) => new Say { Word = $"level {turn.Level}" };

    private static List<T> Each<T>(ISeating seating, Func<int, T> of) =>
        Enumerable.Range(0, seating.Seats).Select(of).ToList();

    private static string Players(ISeating seating) =>
        string.Join(",", Each(seating, seat => Describe(seating.Player(seat), seating.Data<Purse>(seat))));

    private static string Describe(SeatedPlayer? player, Purse purse) =>
        $"{player?.Name}/{player?.Guest}/{player?.Bot}/{purse.Coins}";
}
