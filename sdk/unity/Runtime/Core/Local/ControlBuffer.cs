using System.Collections.Generic;

namespace Parlor.Local
{
    /// <summary>A player's controls that wait for their ticks. docs/ticks.md has the rules.</summary>
    internal sealed class ControlBuffer
    {
        private const int MaxWaitingMs = 250;
        private const int MaxControlBytes = 256;

        private readonly List<Waiting> _waiting = new List<Waiting>();
        private long _lastSeq;

        public long Acknowledged { get; private set; }

        public int Spare { get; private set; }

        /// <summary>Gives the control with only the game's own fields, or throws `bad_value`.</summary>
        public static byte[] Vet(Reader control, RoomSpec spec)
        {
            var vetted = new Writer();
            spec.Rules.VetControl(control, vetted);
            if (vetted.Length > MaxControlBytes) throw ParlorException.BadValue("a control is at most 256 bytes");
            return vetted.ToArray();
        }

        /// <summary>The reader is at the data of the notify `room.control`.</summary>
        public void Add(Reader sent, RoomSpec spec)
        {
            Waiting control = Read(sent, spec);
            if (control.Seq <= _lastSeq) return;
            _lastSeq = control.Seq;
            _waiting.Add(control);
            if (_waiting.Count <= MaxWaitingMs * spec.Settings.TickRate / 1000 + 1) return;
            Waiting next = _waiting[1];
            next.Fields = WithButtonsOf(_waiting[0].Fields, next.Fields);
            _waiting.RemoveAt(0);
            _waiting[0] = next;
        }

        public bool TryTake(out byte[] control, out long seen)
        {
            Waiting first = _waiting.Count > 0 ? _waiting[0] : default(Waiting);
            control = first.Fields;
            seen = first.Seen;
            if (control == null) return false;
            _waiting.RemoveAt(0);
            Acknowledged = first.Seq;
            Spare = _waiting.Count;
            return true;
        }

        public void Clear()
        {
            _waiting.Clear();
            _lastSeq = Acknowledged = Spare = 0;
        }

        private static Waiting Read(Reader sent, RoomSpec spec)
        {
            try
            {
                sent.ReadList();
                return new Waiting { Seq = sent.ReadLong(), Seen = sent.ReadLong(), Fields = Vet(sent, spec) };
            }
            catch (ParlorException error)
            {
                throw LocalRefusal.BadArgument(error.Message);
            }
        }

        /// <summary>Gives `next`, with every button down that is down in `skipped`.</summary>
        private static byte[] WithButtonsOf(byte[] skipped, byte[] next)
        {
            Value merged = next.ToValue();
            foreach (KeyValuePair<string, Value> field in skipped.ToValue())
            {
                if (field.Value.Kind == ValueKind.Bool && field.Value.AsBool()) merged[field.Key] = true;
            }
            return merged.Encode();
        }

        private struct Waiting
        {
            public long Seq;
            public long Seen;
            public byte[] Fields;
        }
    }
}
