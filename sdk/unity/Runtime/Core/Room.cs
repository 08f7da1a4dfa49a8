using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>
    /// A room as this client sees it. Polls change it in place, and all that it holds: read it, and copy what must stay
    /// as it is. docs/protocol.md describes each field.
    /// </summary>
    public sealed class Room : Record
    {
        internal static readonly Codec<Room> Codec = Codecs.Class(() => new Room());

        private static readonly Codec<List<long?>> ClocksCodec = Codecs.List(Codecs.OptionalLong);
        private static readonly Codec<List<Seat>> SeatsCodec = Codecs.List(Codecs.Optional(Parlor.Seat.Codec));

        public string Id;
        public string Game = "";
        public Value Options = Value.Null;
        public string Start;

        /// <summary>The time allowed for a turn; 0 without a clock.</summary>
        public long TurnMs;

        /// <summary>Ticks a second; 0 in a game without them.</summary>
        public int TickRate;

        public bool Listed;

        /// <summary>Joining needs a password.</summary>
        public bool Locked;

        /// <summary>How many players a match needs. See <see cref="RoomRoutes.Start"/>.</summary>
        public int MinSeats;

        /// <summary>How many teams there are; 0 without teams. See <see cref="TeamOf"/>.</summary>
        public int Teams;

        /// <summary>A player can join a match that is running.</summary>
        public bool LateJoin;

        /// <summary>Yours; null for a watcher.</summary>
        public int? Seat;

        public Phase Phase;
        public int Match;
        public string MatchId;
        public string At;

        /// <summary>Null until the match is over.</summary>
        public MatchResult Result;

        public bool Rated;

        /// <summary>By seat, the room time at which its turn runs out. See <see cref="Client.TimeLeftMs"/>.</summary>
        public List<long?> Clocks = new List<long?>();

        public ScoreSheet Sheet = new ScoreSheet();
        public long Tick;

        /// <summary>The player who can add bots, kick and start. A matchmade room has none.</summary>
        public string Owner;

        /// <summary>An empty seat is null.</summary>
        public List<Seat> Seats = new List<Seat>();

        /// <summary>The seats whose players take no part in this match. They see what a watcher sees.</summary>
        public List<int> SittingOut = new List<int>();

        public List<Player> Watchers = new List<Player>();

        private ViewSlot _view = new ViewSlot<Value>(Codecs.Any, Value.Null);

        // Null unless this link's ticks are compact.
        private Baselines _baselines;

        /// <summary>The client did not ask for this room: its guest came back to a place that was still held.</summary>
        internal bool Regained { get; set; }

        /// <summary>
        /// What the game shows. From the first call on, patches go straight into the object that it gives.
        /// </summary>
        public TView View<TView>(Game<TView> game)
        {
            if (game.Name != Game) throw new InvalidOperationException($"the room plays {Game}, not {game.Name}");
            if (_view is ViewSlot<TView> typed) return typed.View;
            if (!(_view is ViewSlot<Value> untyped)) throw new InvalidOperationException("the view has another type");
            var slot = new ViewSlot<TView>(game.View, game.View.FromValue(untyped.View));
            _view = slot;
            return slot.View;
        }

        /// <summary>A copy of what the game shows, for a game without generated types.</summary>
        public Value View() => _view.ToValue();

        /// <summary>A seat's team, counting from 0. Null for a watcher, and in a game without teams.</summary>
        public int? TeamOf(int? seat) => Teams > 0 ? seat % Teams : null;

        public override void Visit(ref Fields fields)
        {
            fields.Add("room", ref Id, Codecs.Text);
            fields.Add("game", ref Game, Codecs.Text);
            fields.Add("options", ref Options, Codecs.Any);
            fields.Add("start", ref Start, Codecs.Text);
            fields.Add("turn_ms", ref TurnMs, Codecs.Long);
            fields.Add("tick_rate", ref TickRate, Codecs.Int);
            fields.Add("listed", ref Listed, Codecs.Bool);
            fields.Add("locked", ref Locked, Codecs.Bool);
            fields.Add("min_seats", ref MinSeats, Codecs.Int);
            fields.Add("teams", ref Teams, Codecs.Int);
            fields.Add("late_join", ref LateJoin, Codecs.Bool);
            fields.Add("seat", ref Seat, Codecs.OptionalInt);
            fields.Add("phase", ref Phase, Wire.Phase);
            fields.Add("match", ref Match, Codecs.Int);
            fields.Add("match_id", ref MatchId, Codecs.OptionalText);
            fields.Add("at", ref At, Codecs.Text);
            fields.Add("result", ref Result, MatchResult.OptionalCodec);
            fields.Add("rated", ref Rated, Codecs.Bool);
            fields.Add("clocks", ref Clocks, ClocksCodec);
            fields.Add("sheet", ref Sheet, ScoreSheet.Codec);
            fields.Add("tick", ref Tick, Codecs.Long);
            fields.Add("view", ref _view, ViewSlot.Codec);
            fields.Add("owner", ref Owner, Codecs.OptionalText);
            fields.Add("seats", ref Seats, SeatsCodec);
            fields.Add("sitting_out", ref SittingOut, Codecs.Ints);
            fields.Add("watchers", ref Watchers, Player.ListCodec);
        }

        /// <summary>Reads a whole view: into `current` if it is that room's, so that references stay good.</summary>
        internal static Room ReadWhole(Reader reader, Room current)
        {
            int start = reader.Position;
            Room room = Codec.Read(reader);
            if (current != null && room.Id == current.Id && room.Game == current.Game)
            {
                room = current;
                reader.Position = start;
                Codec.Read(reader, ref room);
            }
            reader.Position = start;
            room._baselines = Baselines.Read(reader);
            return room;
        }

        internal void Patch(Reader reader)
        {
            int start = reader.Position;
            Room room = this;
            Codec.Patch(reader, ref room);
            reader.Position = start;
            _baselines?.PatchRoom(reader);
        }

        /// <summary>The client has a seat in a running match of that game.</summary>
        internal bool IsPlaying(Game game) => Game == game.Name && Phase == Phase.Playing && Seat != null;

        internal Tick ReadTick(Reader reader, bool seated)
        {
            Tick = reader.ReadLong();
            if (IsCompact(reader)) _baselines.PatchView(reader, _view);
            else _view.Patch(reader);
            return seated ? new Tick(Tick, reader.ReadLong(), reader.ReadInt()) : new Tick(Tick, 0, 0);
        }

        internal void ReadEntities(Reader reader, IEntitySet entities)
        {
            if (IsCompact(reader)) _baselines.PatchEntities(reader, entities);
            else entities.Patch(reader);
        }

        /// <summary>Tells the form of the next part of a tick.</summary>
        private bool IsCompact(Reader reader)
        {
            if (reader.Next == ValueKind.Bytes)
            {
                if (_baselines == null) throw CompactReader.Malformed("it has no view with types to go by");
                return true;
            }
            // The baselines do not follow a plain tick, so no later compact one could be right.
            _baselines = null;
            return false;
        }
    }

    /// <summary>A tick whose patch has just been applied to the room.</summary>
    public readonly struct Tick
    {
        internal Tick(long number, long acknowledged, int spare)
        {
            Number = number;
            Acknowledged = acknowledged;
            Spare = spare;
        }

        /// <summary>Over UDP it skips the ticks that were lost. This one has their changes too.</summary>
        public long Number { get; }

        /// <summary>The number of the last control that the server applied, or 0.</summary>
        public long Acknowledged { get; }

        /// <summary>How many controls were waiting behind that one.</summary>
        public int Spare { get; }
    }
}
