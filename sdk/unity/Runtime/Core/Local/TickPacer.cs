using System;

namespace Parlor.Local
{
    /// <summary>The ticks of a game in real time, each with its controls, and the timers between them.</summary>
    internal sealed class TickPacer : IPacer
    {
        private const long BotIntervalMs = 100;

        private readonly LocalRoom _room;
        private readonly RoomData _data;
        private readonly Bots _bots;
        private readonly Action<RoomChanger> _tick;
        private readonly byte[][] _controls;
        private readonly BotChoice[] _choices;
        private int? _steering;

        public TickPacer(LocalRoom room, Bots bots)
        {
            _room = room;
            _data = room.Data;
            _bots = bots;
            _controls = new byte[_data.Seats.Length][];
            _choices = new BotChoice[_data.Seats.Length];
            _tick = changer => changer.Tick(NextTickTime, _controls, ref _steering);
        }

        private bool IsTimerDue => _data.Timers.Count > 0 && _data.Timers[0].Due <= _data.Time;

        private long NextTickTime => _data.Time + TimeOf(_data.Tick + 1) - TimeOf(_data.Tick);

        public long NextDue() => !_data.IsTicking ? long.MaxValue : IsTimerDue ? _data.Time : NextTickTime;

        public void Run(long now)
        {
            if (IsTimerDue)
            {
                _room.Apply(null, room => room.FireTimer());
                return;
            }
            for (int seat = 0; seat < _controls.Length; seat++) TakeControl(seat);
            _steering = null;
            try
            {
                _room.Apply(null, _tick);
            }
            // A person's control can be refused. A bot would only choose the same again, so its control ends the room.
            catch (Exception error) when (_steering != null && !_data.Seats[_steering.Value].IsPlayedByBot)
            {
                LocalLink sender = _data.Seats[_steering.Value].Person.Link;
                sender.Push("error", sender.RefusalFor(error));
            }
        }

        private long TimeOf(long tick) => tick * 1000 / _data.Spec.Settings.TickRate;

        private void TakeControl(int seat)
        {
            _controls[seat] = null;
            ControlBuffer buffer = _data.Seats[seat].Person?.Controls;
            if (buffer != null && buffer.TryTake(out _controls[seat], out long seen))
            {
                long tick = _data.Tick + 1;
                _data.Seats[seat].Lag = (int)(tick - Math.Min(Math.Max(seen, tick - _data.Spec.Settings.MaxLag), tick));
            }
            if (_data.Tick == 0 || !_data.Seats[seat].IsPlayedByBot) _choices[seat] = default(BotChoice);
            if (!_data.Seats[seat].IsPlayedByBot) return;

            // On a server a bot thinks while the tick runs, so here too its choice counts from the next one.
            _controls[seat] = _choices[seat].Control;
            _data.Seats[seat].Lag = 0;
            if (_data.Time < _choices[seat].NextAt) return;
            byte[] control = ControlBuffer.Vet(_bots.Think(seat).ToReader(), _data.Spec);
            _choices[seat] = new BotChoice { Control = control, NextAt = _data.Time + BotIntervalMs };
        }

        private struct BotChoice
        {
            public byte[] Control;
            public long NextAt;
        }
    }
}
