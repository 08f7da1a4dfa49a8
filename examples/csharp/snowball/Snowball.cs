using System.Collections.Generic;
using System.Linq;
using Parlor;
using Parlor.Rules;

// A snowball fight among trees. Each hit scores a point. A client predicts its own position with Advance.
public sealed partial class Snowball : TickRules<Snowball.Options, Snowball.State, Snowball.View, Snowball.Control>,
    IPrediction<Snowball.View, FixedVec2, Snowball.Control>
{
    private const int ReloadTicks = 20;

    // These are in metres a tick.
    private static readonly Fixed RunSpeed = (Fixed)0.2;
    private static readonly Fixed BallSpeed = (Fixed)0.6;

    public sealed class Options
    {
        [Between(1, 100)] public int Goal = 10;
        [Between(1, 600)] public int Seconds = 90;
    }

    public struct Control
    {
        public FixedVec2 Move;
        public FixedVec2 Aim;
        public bool Throw;
    }

    public sealed class Player
    {
        public int Seat;
        public FixedVec2 At;
        public int Points;
        public long ReadyAt;
    }

    public sealed class Ball
    {
        public int Thrower;
        public FixedVec2 From;
        public FixedVec2 Velocity;
        public long ThrownAt;

        // A ball's fields never change, so its flight adds nothing to the patches.
        public FixedVec2 At(Fixed tick) => From + Velocity * (tick - (Fixed)ThrownAt);
    }

    public sealed class State
    {
        public List<Player> Players = new();
        public List<Ball> Balls = new();
        public int Goal;
        public int TicksLeft;
    }

    public sealed class View
    {
        public List<Player> Players = new();
        public List<Ball> Balls = new();
        public int SecondsLeft;
    }

    public sealed class Hit : RoomEvent
    {
        public int Thrower;
        public int Target;
    }

    public override SeatRange Seats(Options options) => new(2, 4);

    public override State Setup(Options options, IRoom room) =>
        new State { Goal = options.Goal, TicksLeft = options.Seconds * TickRate };

    public override View ViewFor(State state, int? seat, ISeating seating) =>
        new View { Players = state.Players, Balls = state.Balls, SecondsLeft = state.TicksLeft / TickRate };

    public override void OnSeat(State state, int seat, SeatChange change, IRoom room)
    {
        if (change == SeatChange.Left) state.Players.Remove(Find(state.Players, seat));
        if (change != SeatChange.Joined) return;
        state.Players.Add(new Player { Seat = seat, At = Field.Start(seat, room.Seats) });
    }

    public FixedVec2 Own(View view, int seat) => Find(view.Players, seat).At;

    // A client may send any vector, so the rules limit its length.
    public FixedVec2 Advance(FixedVec2 at, Control control) =>
        Field.Fit(at + FixedVec2.ClampMagnitude(control.Move, 1) * RunSpeed);

    public FixedVec2 Blend(FixedVec2 first, FixedVec2 second, double part) =>
        FixedVec2.Lerp(first, second, (Fixed)part);

    public override void Steer(State state, int seat, Control control, IRoom room)
    {
        Player me = Find(state.Players, seat);
        me.At = Advance(me.At, control);
        if (!control.Throw || control.Aim == FixedVec2.Zero || room.Tick < me.ReadyAt) return;

        me.ReadyAt = room.Tick + ReloadTicks;
        FixedVec2 velocity = control.Aim.Normalized * BallSpeed;
        state.Balls.Add(new Ball { Thrower = seat, From = me.At, Velocity = velocity, ThrownAt = room.Tick });
    }

    public override void Tick(State state, IRoom room)
    {
        for (int index = state.Balls.Count - 1; index >= 0; index--)
        {
            if (Land(state, state.Balls[index], room)) state.Balls.RemoveAt(index);
        }
        state.TicksLeft--;
        bool isWon = state.Players.Count < 2 || state.Players.Exists(player => player.Points >= state.Goal);
        if (isWon || state.TicksLeft == 0) room.Finish(ResultOf(state, room.Seats));
    }

    // It circles its nearest rival at a distance, and aims better at a higher level.
    public override Control Bot(View view, IBotTurn turn)
    {
        Player me = Find(view.Players, turn.Seat);
        IEnumerable<FixedVec2> toRivals = view.Players.Where(other => other != me).Select(other => other.At - me.At);
        FixedVec2 toNearest = toRivals.OrderBy(way => way.SqrMagnitude).FirstOrDefault();
        FixedVec2 ahead = toNearest.Normalized;
        FixedVec2 aside = FixedVec2.Perpendicular(ahead);
        Fixed spread = (Fixed)0.3 / turn.Level;
        return new Control
        {
            Move = (toNearest.Magnitude > 5 ? ahead : -ahead) + aside * turn.Random.Fraction(),
            Aim = ahead + aside * turn.Random.Between(-spread, spread),
            Throw = true,
        };
    }

    private static Player Find(List<Player> players, int seat) => players.First(player => player.Seat == seat);

    // It scores a hit, and tells whether the ball's flight is over.
    private static bool Land(State state, Ball ball, IRoom room)
    {
        FixedVec2 at = ball.At((Fixed)room.Tick);
        foreach (Player target in state.Players)
        {
            if (target.Seat == ball.Thrower || FixedVec2.Distance(at, target.At) > Field.PlayerRadius) continue;

            // The thrower may have left.
            if (state.Players.Find(player => player.Seat == ball.Thrower) is Player thrower) thrower.Points++;
            room.Emit(new Hit { Thrower = ball.Thrower, Target = target.Seat });
            return true;
        }
        return Field.StopsBall(at);
    }

    private static MatchResult ResultOf(State state, int seats)
    {
        var result = new MatchResult { Reason = "points", Scores = new List<long>(new long[seats]) };
        foreach (Player player in state.Players)
        {
            result.Scores[player.Seat] = player.Points;
            bool leads = state.Players.TrueForAll(other => other == player || other.Points < player.Points);
            if (leads) result.Winners.Add(player.Seat);
        }
        return result;
    }
}
