using System;
using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor.Tests
{
    /// <summary>The state and the view of the probe games, which write down each call that their room makes.</summary>
    internal sealed class Notes : Record
    {
        public static readonly Codec<Notes> Codec = Codecs.Class(() => new Notes());

        private static readonly Codec<List<string>> Texts = Codecs.List(Codecs.Text);

        public List<string> Log = new List<string>();
        public List<int> Places = new List<int> { 0, 0, 0, 0 };
        public int Turn;
        public int? Viewer;
        public double Real;

        public static Definition<Notes> Define(string name, Traits traits)
        {
            var codecs = new CodecTable();
            codecs.Add(Codec);
            codecs.Add(Codecs.Int);
            codecs.Add(Purse.Codec);
            codecs.Add(Codecs.Struct<Stick>());
            codecs.Add(new OneText<None>(null, _ => new None(), null));
            codecs.Add(new OneText<Command>("do", word => new Say { Word = word }, say => ((Say)say).Word));
            codecs.Add(Said.Kind);
            return new Definition<Notes>(name, traits, codecs, Codec);
        }

        public Notes SeenBy(int? seat) =>
            new Notes { Log = Log, Places = Places, Turn = Turn, Viewer = seat, Real = Real };

        public override void Visit(ref Fields fields)
        {
            fields.Add("log", ref Log, Texts);
            fields.Add("places", ref Places, Codecs.Ints);
            fields.Add("turn", ref Turn, Codecs.Int);
            fields.Add("viewer", ref Viewer, Codecs.OptionalInt);
            fields.Add("real", ref Real, Codecs.Double);
        }
    }

    internal sealed class Purse : Record
    {
        public static readonly Codec<Purse> Codec = Codecs.Class(() => new Purse());

        public int Coins;

        public override void Visit(ref Fields fields) => fields.Add("coins", ref Coins, Codecs.Int);
    }

    internal struct Stick : IFields
    {
        public int Move;
        public bool Fire;

        public void Visit(ref Fields fields)
        {
            fields.Add("move", ref Move, Codecs.Int);
            fields.Add("fire", ref Fire, Codecs.Bool);
        }
    }

    internal sealed class Say : Command
    {
        public string Word;
    }

    internal sealed class Said : RoomEvent
    {
        public static readonly EventKind<Said> Kind =
            new EventKind<Said>("said", new OneText<Said>("word", word => new Said { Word = word }, said => said.Word));

        public string Word;
    }

    /// <summary>A map with one text, or with nothing if the key is null.</summary>
    internal sealed class OneText<T> : Codec<T>
    {
        private readonly string _key;
        private readonly Func<string, T> _make;
        private readonly Func<T, string> _text;

        public OneText(string key, Func<string, T> make, Func<T, string> text)
        {
            _key = key;
            _make = make;
            _text = text;
        }

        internal override void Write(Writer writer, T value)
        {
            if (_key == null) writer.Map(0);
            else writer.Map(1).Text(_key).Text(_text(value));
        }

        internal override void Read(Reader reader, ref T value)
        {
            Value map = Codecs.Any.Read(reader);
            value = _make(_key == null ? null : map[_key].AsText());
        }
    }

    /// <summary>The seats take turns to say a word. A test sets its settings, and what else a call does.</summary>
    internal sealed class TurnProbe : TurnRules<None, Notes, Notes>
    {
        public Traits Has = Traits.OverridesBot;
        public SeatRange Range = 2;
        public int TeamCount;
        public bool JoinsLate;
        public bool Covers;
        public Action<string, Notes, IRoom> After = (call, state, room) => { };
        public Func<IBotTurn, string> BotWord = turn => "level" + turn.Level;

        public Game<Notes> Game => Define(Notes.Define("turns", Has));

        public override int Teams => TeamCount;

        public override bool LateJoin => JoinsLate;

        public override bool BotsCover => Covers;

        public override bool Secrets => true;

        public override bool Signals => true;

        public override SeatRange Seats(None options) => Range;

        public override Notes Setup(None options, IRoom room)
        {
            var state = new Notes { Turn = room.FirstSeat };
            After("setup", state, room);
            return state;
        }

        public override Notes ViewFor(Notes state, int? seat, ISeating seating) => state.SeenBy(seat);

        public override bool Awaits(Notes state, int seat, ISeating seating) => seat == state.Turn;

        public override Refusal Check(Notes state, int seat, Command command, ISeating seating) =>
            seat != state.Turn || ((Say)command).Word == "taboo" ? new Refusal("not_allowed") : null;

        public override void Apply(Notes state, int seat, Command command, IRoom room)
        {
            string word = ((Say)command).Word;
            if (word != "emote") state.Turn = (seat + 1) % room.Seats;
            Note($"{seat}:{word}", state, room);
        }

        public override void OnTimer(Notes state, int timer, IRoom room) =>
            Note($"timer{timer}@{room.Now}", state, room);

        public override void OnClock(Notes state, int seat, IRoom room)
        {
            state.Turn = (seat + 1) % room.Seats;
            Note($"{seat}:clock", state, room);
        }

        public override void OnSeat(Notes state, int seat, SeatChange change, IRoom room) =>
            Note($"{seat}:{change} {room.Player(seat).Name}", state, room);

        public override Command Bot(Notes view, IBotTurn turn) => new Say { Word = BotWord(turn) };

        private void Note(string call, Notes state, IRoom room)
        {
            state.Log.Add(call);
            After(call, state, room);
        }
    }

    /// <summary>Each seat walks along a line, at 25 ticks a second.</summary>
    internal sealed class TickProbe : TickRules<None, Notes, Notes, Stick>, IPrediction<Notes, int, Stick>
    {
        public const int Fatal = 666;

        public Action<Notes, IRoom> AfterTick = (state, room) => { };

        public TickGame<Notes, Stick> Game => Define(Notes.Define("ticks", Traits.OverridesBot));

        public override int TickRate => 25;

        public override int MaxLag => 3;

        public override Notes Setup(None options, IRoom room) => new Notes();

        public override Notes ViewFor(Notes state, int? seat, ISeating seating) => state.SeenBy(seat);

        public override void Steer(Notes state, int seat, Stick control, IRoom room)
        {
            state.Places[seat] = Advance(state.Places[seat], control);
            if (control.Fire) state.Log.Add($"fire lag{room.Lag(seat)}");
            if (control.Move == Fatal) throw new InvalidOperationException("a fatal move");
        }

        public override void Tick(Notes state, IRoom room) => AfterTick(state, room);

        public override void OnTimer(Notes state, int timer, IRoom room) => state.Log.Add($"timer after {room.Tick}");

        public override Stick Bot(Notes view, IBotTurn turn) => new Stick { Move = turn.Level };

        public int Own(Notes view, int seat) => view.Places[seat];

        public int Advance(int own, Stick control) => own + control.Move;

        public int Blend(int first, int second, double part) => second;
    }

    /// <summary>The same walk in a world. An entity is its place, which a character keeps as its coins.</summary>
    internal sealed class WorldProbe : WorldRules<Notes, Notes, Stick, int, Purse, Purse>
    {
        public World<Notes, Stick, int, Purse, Purse> Game => Define(Notes.Define("world", Traits.None));

        public override int Sight => 80;

        public override SeatRange Seats(None options) => 2;

        public override Purse Create(Purse creation) =>
            creation.Coins > 0 ? creation : throw new RefusedException("poor");

        public override Notes Setup(None options, IRoom room) => new Notes();

        public override Notes ViewFor(Notes state, int? seat, ISeating seating) => state.SeenBy(seat);

        public override void Enter(Notes state, int seat, string name, Purse character, IRoom room)
        {
            state.Places[seat] = character.Coins;
            state.Log.Add("enter " + name);
        }

        public override void OnSeat(Notes state, int seat, SeatChange change, IRoom room) => state.Places[seat] = 0;

        public override void OnResume(Notes state, IRoom room) => state.Log.Add("resume");

        public override Purse CharacterOf(Notes state, int seat) => new Purse { Coins = state.Places[seat] };

        public override void Steer(Notes state, int seat, Stick control, IRoom room) =>
            state.Places[seat] += control.Move;

        public override void Tick(Notes state, IRoom room)
        {
        }

        public override void Show(Notes state, IScene<int> scene)
        {
            for (int seat = 0; seat < 2; seat++)
            {
                if (state.Places[seat] == 0) continue;
                scene.Show(seat, new Vec(state.Places[seat], 0), state.Places[seat]);
                scene.Look(seat, new Vec(state.Places[seat], 0));
            }
        }
    }
}
