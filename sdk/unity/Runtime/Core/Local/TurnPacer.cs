using System;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>The timers, bots and turn clocks of a game without ticks.</summary>
    internal sealed class TurnPacer : IPacer
    {
        private const long Never = long.MaxValue;

        private readonly LocalRoom _room;
        private readonly RoomData _data;
        private readonly Bots _bots;

        public TurnPacer(LocalRoom room, Bots bots)
        {
            _room = room;
            _data = room.Data;
            _bots = bots;
        }

        private long TimerDue => _data.Timers.Count > 0 ? _data.Timers[0].Due : Never;

        public long NextDue()
        {
            long due = TimerDue;
            foreach (SeatState seat in _data.Seats)
            {
                due = Math.Min(due, Math.Min(BotDue(seat), _data.DeadlineOf(seat) ?? Never));
            }
            return due;
        }

        public void Run(long now)
        {
            int bot = Array.FindIndex(_data.Seats, seat => BotDue(seat) <= now);
            int late = Array.FindIndex(_data.Seats, seat => _data.DeadlineOf(seat) <= now);
            if (TimerDue <= now) _room.Apply(null, room => room.FireTimer());
            else if (bot >= 0) _room.Apply(null, room => PlayBot(room, bot));
            else _room.Apply(null, room => room.ClockOut(late));
        }

        private long BotDue(SeatState seat) => seat.IsPlayedByBot ? seat.AwaitedSince + _bots.DelayMs ?? Never : Never;

        private void PlayBot(RoomChanger room, int seat)
        {
            byte[] command;
            try
            {
                command = _bots.Think(seat);
            }
            catch (Exception error)
            {
                GiveUp(room, seat, error);
                return;
            }
            Refusal refusal = room.Check(seat, command);
            if (refusal == null) room.BotAct(seat, command);
            else GiveUp(room, seat, new InvalidOperationException($"a bot's command was refused with {refusal.Code}"));
        }

        private void GiveUp(RoomChanger room, int seat, Exception cause)
        {
            _room.Report(cause);
            room.ClockOut(seat);
        }
    }
}
