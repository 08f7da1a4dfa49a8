using System;
using System.Collections.Generic;
using System.Linq;
using Parlor;
using Parlor.Rules;

/// <summary>Its view has every kind of type, and follows from the step, so a client can work it out too.</summary>
public sealed partial class Zoo : TickRules<Zoo.Options, Zoo.State, Zoo.View, Vec>
{
    public enum Mood { Calm = 1, VeryHungry, Asleep }

    [Flags]
    public enum Marks : byte { Spots = 1, Stripes = 2 }

    public sealed class Options
    {
        /// <summary>Only numbers and enums change, so a client has no new object to make.</summary>
        public bool IsSteady;
    }

    public sealed class State
    {
        public int Step;
        public bool IsSteady;
    }

    public abstract class Animal
    {
        public Vec At;
        public List<int> Meals = new List<int>();
    }

    public sealed class Lion : Animal
    {
        public Mood Mood { get; set; }
    }

    public sealed class Kangaroo : Animal
    {
        public Animal? Young;
    }

    public abstract class Gate
    {
        public int[] Bolts = new int[0];
    }

    public sealed class OpenGate : Gate
    {
        public int Visitors;
    }

    public sealed class ShutGate : Gate
    {
    }

    public struct Keeper
    {
        public string Name;
        public FixedVec2 At;
        [Rounded(100)] public float Speed;
    }

    public sealed class View
    {
        public int Step;
        public bool IsDay;
        public byte Small;
        public ulong Large;
        public char Letter;
        public double Exact;
        public Marks Marks;
        [Between(0, 9)] public int? Maybe;
        public Keeper? Keeper;
        public (int Row, Mood Mood) Pair;
        public Animal[] Animals = new Animal[0];
        public List<Gate?> Gates = new List<Gate?>();
        public short[,] Paths = new short[0, 0];
        public Queue<int> Line = new Queue<int>();
        public Stack<Mood> Moods = new Stack<Mood>();
        public OrderedSet<int> Cages = new OrderedSet<int>();
        public OrderedMap<string, Keeper> ByName = new OrderedMap<string, Keeper>();
        public OrderedMap<long, Gate> ById = new OrderedMap<long, Gate>();
        public OrderedMap<Mood, int> ByMood = new OrderedMap<Mood, int>();
        public Value Notes = Value.Null;
    }

    public override int TickRate => 60;

    public static View ViewAt(int step, bool isSteady) => new Maker(step, isSteady).MakeView();

    public override SeatRange Seats(Options options) => 1;

    public override State Setup(Options options, IRoom room) => new State { IsSteady = options.IsSteady };

    public override View ViewFor(State state, int? seat, ISeating seating) => ViewAt(state.Step, state.IsSteady);

    public override void Steer(State state, int seat, Vec control, IRoom room)
    {
    }

    public override void Tick(State state, IRoom room) => state.Step++;

    /// <summary>Each part is made from a number of its own, and keeps its value for a few steps.</summary>
    private sealed class Maker
    {
        private readonly int _step;
        private readonly bool _isSteady;

        public Maker(int step, bool isSteady)
        {
            _step = step;
            _isSteady = isSteady;
        }

        public View MakeView() => new View
        {
            Step = _step,
            IsDay = Number(1, 2) == 0,
            Small = (byte)Number(2, 256),
            Large = ulong.MaxValue - (ulong)Shape(3, 9),
            Letter = "aé棋"[Shape(4, 3)],
            Exact = Number(5, 100) / 7.0,
            Marks = (Marks)Number(6, 4),
            Maybe = Shape(7, 3) == 0 ? null : (int?)Number(8, 10),
            Keeper = Shape(9, 3) == 0 ? null : (Keeper?)MakeKeeper(10),
            Pair = (Number(11, 9), MakeMood(12)),
            Animals = Parts(13).Select(part => MakeAnimal(part, 2)).ToArray(),
            Gates = Parts(14).Select(part => Shape(part + 5, 4) == 0 ? null : MakeGate(part)).ToList(),
            Paths = MakePaths(15),
            Line = new Queue<int>(Parts(16).Select(part => Number(part, 9))),
            Moods = new Stack<Mood>(Parts(17).Select(MakeMood)),
            Cages = Parts(18).Select(part => part + Number(part, 7)).ToOrderedSet(),
            ByName = Parts(19).ToOrderedMap(part => "k" + part, MakeKeeper),
            ById = Parts(20).ToOrderedMap(part => (part - 220) * 3000000000L, MakeGate),
            ByMood = Parts(21).Take(3).ToOrderedMap(part => (Mood)(1 + part / 10 % 3), part => Number(part, 9)),
            Notes = new Value { { "list", Value.List(Shape(22, 3), "x") }, { "k" + Shape(23, 2), Shape(24, 3) } },
        };

        private static int Mix(int part, int turn, int bound)
        {
            uint bits = unchecked((uint)(part * 7919 + turn + 1) * 2654435761);
            bits = unchecked((bits ^ bits >> 15) * 2246822519);
            return (int)((bits ^ bits >> 13) % bound);
        }

        private int Number(int part, int bound) => Mix(part, _step / (1 + part % 3), bound);

        // It decides a length, a class, a text or whether there is a null.
        private int Shape(int part, int bound) => _isSteady ? bound - 1 : Mix(part, _step / (2 + part % 7), bound);

        private IEnumerable<int> Parts(int part) =>
            Enumerable.Range(Shape(part + 50, 2), Shape(part, 5)).Select(index => 10 * (part + index));

        private Mood MakeMood(int part) => (Mood)Number(part, 4);

        private Keeper MakeKeeper(int part) => new Keeper
        {
            Name = "名" + Shape(part, 3),
            At = new FixedVec2(Fixed.FromRaw(Number(part + 1, 999999) - 500000), 2),
            Speed = Number(part + 2, 1000) / 7f,
        };

        private Animal MakeAnimal(int part, int generations)
        {
            // A type inside itself travels as `any` in a compact patch, and to change that allocates.
            bool hasYoung = !_isSteady && Shape(part + 1, 3) > 0;
            Animal animal = Shape(part, 3) == 0 || generations == 0
                ? (Animal)new Lion { Mood = MakeMood(part + 2) }
                : new Kangaroo { Young = hasYoung ? MakeAnimal(part + 101, generations - 1) : null };
            animal.At = new Vec(Number(part + 3, 500), 100000);
            animal.Meals = new List<int> { 100000, 200000, 300000, 400000, Number(part + 4, 3) };
            return animal;
        }

        private Gate MakeGate(int part)
        {
            Gate gate = Shape(part, 2) == 0 ? (Gate)new ShutGate() : new OpenGate { Visitors = Number(part + 1, 9) };
            gate.Bolts = new[] { 100000, 200000, 300000, 400000, Number(part + 2, 2) };
            return gate;
        }

        private short[,] MakePaths(int part)
        {
            var paths = new short[Shape(part, 4), 1 + Shape(part + 1, 4)];
            for (int cell = 0; cell < paths.Length; cell++)
            {
                paths[cell / paths.GetLength(1), cell % paths.GetLength(1)] = (short)(Number(cell, 3) * 999 - 999);
            }
            return paths;
        }
    }
}
