using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Parlor
{
    /// <summary>
    /// Applies the whole values and the changes of docs/patches.md to baselines, and marks what they reach. It recurses
    /// only as deep as the type.
    /// </summary>
    internal sealed class CompactDecoder
    {
        /// <summary>How far from zero steps can be, and both ends of a difference.</summary>
        public const long MaxSteps = 1000000000000000;

        private readonly CompactReader _reader;
        private readonly SizeBudget _budget;
        private readonly bool _isCumulative;
        private long _patch;

        public CompactDecoder(CompactReader reader, SizeBudget budget, bool isCumulative)
        {
            _reader = reader;
            _budget = budget;
            _isCumulative = isCumulative;
        }

        private enum OptionalAction { Null, Whole, Change }

        private enum MapAction { End, Remove, Whole, Change }

        /// <summary>If not, the last patch has left its value as it was. An `any` is not compared.</summary>
        public bool MayHaveChanged { get; private set; }

        public void ApplyWhole(CompactType type, Baseline value)
        {
            _patch++;
            MayHaveChanged = false;
            Whole(type, value);
        }

        public void ApplyChange(CompactType type, Baseline value)
        {
            _patch++;
            MayHaveChanged = false;
            Change(type, value);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static void Expect(bool condition, string fault)
        {
            if (!condition) throw CompactReader.Malformed(fault);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static bool IsWithin(long number, long reach) => number >= -reach && number <= reach;

        private static CompactType RecordOf(CompactType variant, ulong place)
        {
            Expect(place < (ulong)variant.Parts.Length, "a variant has no such record");
            return variant.Parts[place];
        }

        private void SetNumber(CompactType type, Baseline value, long number)
        {
            MayHaveChanged |= value.Integer != number;
            value.Integer = number;
            if (type.Kind == CompactKind.Int32)
            {
                Expect(number >= int.MinValue && number <= int.MaxValue, "a number is out of range");
            }
            else if (type.Kind == CompactKind.Real)
            {
                Expect(IsWithin(number, MaxSteps), "a number is out of range");
                value.Real = (double)number / type.Scale;
            }
        }

        private void SetReal(Baseline value, double real)
        {
            MayHaveChanged |= BitConverter.DoubleToInt64Bits(value.Real) != BitConverter.DoubleToInt64Bits(real);
            value.Real = real;
        }

        private void SetText(Baseline value, string text)
        {
            MayHaveChanged |= value.Text != text;
            value.Text = text;
        }

        private void MarkWhole(CompactType type, Baseline value)
        {
            MayHaveChanged |= value.Type != type;
            value.Type = type;
            value.Patch = _patch;
            value.IsWhole = true;
        }

        private void MarkChanged(CompactType type, Baseline value)
        {
            Expect(value.Type == type, "it changes a value that is not there");
            // A map's key can come twice, and the marks hold only one change.
            value.IsWhole = value.Patch == _patch;
            value.Patch = _patch;
        }

        private void Whole(CompactType type, Baseline value)
        {
            if (type.Kind != CompactKind.Optional && type.Kind != CompactKind.Variant) MarkWhole(type, value);
            switch (type.Kind)
            {
                case CompactKind.Boolean: SetNumber(type, value, _reader.ReadByte(1)); break;
                case CompactKind.Text: SetText(value, _reader.ReadText(value.Text)); break;
                case CompactKind.Choice: SetText(value, ReadChoice(type)); break;
                case CompactKind.Real:
                    if (type.Scale == 0) SetReal(value, _reader.ReadDouble());
                    else SetNumber(type, value, _reader.ReadSigned());
                    break;
                case CompactKind.Any: WholeAny(type, value); break;
                case CompactKind.Optional: Optional(type, value, OptionalAction.Whole); break;
                case CompactKind.List: WholeList(type, value); break;
                case CompactKind.Map: WholeMap(type, value); break;
                case CompactKind.Record: WholeRecord(type, value); break;
                case CompactKind.Variant: Whole(RecordOf(type, _reader.ReadVarint()), value); break;
                default: SetNumber(type, value, _reader.ReadSigned()); break;
            }
        }

        private void Change(CompactType type, Baseline value)
        {
            switch (type.Kind)
            {
                case CompactKind.Int32: case CompactKind.Int64: ChangeNumber(type, value); break;
                case CompactKind.Real:
                    if (type.Scale == 0) Whole(type, value);
                    else ChangeNumber(type, value);
                    break;
                case CompactKind.Any: ChangeAny(type, value); break;
                case CompactKind.Optional: Optional(type, value, OptionalAction.Change); break;
                case CompactKind.List: ChangeList(type, value); break;
                case CompactKind.Map: ChangeMap(type, value); break;
                case CompactKind.Record: ChangeRecord(type, value); break;
                case CompactKind.Variant: ChangeVariant(type, value); break;
                default: Whole(type, value); break;
            }
        }

        private void ChangeNumber(CompactType type, Baseline value)
        {
            MarkChanged(type, value);
            long difference = _isCumulative ? 0 : _reader.ReadSigned();
            if (difference == 0)
            {
                SetNumber(type, value, _reader.ReadSigned());
                return;
            }
            Expect(
                IsWithin(value.Integer, MaxSteps) && IsWithin(difference, 2 * MaxSteps) &&
                IsWithin(value.Integer + difference, MaxSteps),
                "a number is out of range");
            SetNumber(type, value, value.Integer + difference);
        }

        private string ReadChoice(CompactType type)
        {
            ulong place = _reader.ReadVarint();
            Expect(place <= (ulong)type.Choices.Length, "there is no such choice");
            string name = place == 0 ? "" : type.Choices[place - 1];
            _budget.AddNames(name.Length);
            return name;
        }

        private void WholeAny(CompactType type, Baseline value)
        {
            Reader plain = Baseline.SharedReader(_reader.ReadCounted());
            MayHaveChanged = true;
            value.SetAny(type, Codecs.Any.Read(plain));
            Expect(plain.IsAtEnd, "an `any` has bytes after its value");
        }

        private void ChangeAny(CompactType type, Baseline value)
        {
            Value content = value.Type == null ? Value.Null : value.Any.Value;
            ArraySegment<byte> change = _reader.ReadCounted();
            Reader plain = Baseline.SharedReader(change);
            Expect(!plain.TryEmptyList(), "an `any` is removed");
            Codecs.Any.Patch(plain, ref content);
            Expect(plain.IsAtEnd, "an `any` has bytes after its patch");
            value.Type = type;
            MarkChanged(type, value);
            MayHaveChanged = true;
            value.SetAny(type, content);
            value.Any.Change = change;
        }

        private void Optional(CompactType type, Baseline value, OptionalAction last)
        {
            switch ((OptionalAction)_reader.ReadByte((int)last))
            {
                case OptionalAction.Null: MarkWhole(null, value); break;
                case OptionalAction.Whole: Whole(type.Parts[0], value); break;
                default:
                    Expect(value.Type != null, "it changes a value that is not there");
                    Change(type.Parts[0], value);
                    break;
            }
        }

        private void AddItems(CompactType type, Baseline list, int count)
        {
            for (; count > 0; count--)
            {
                _budget.AddValue();
                Whole(type.Parts[0], list.Append());
            }
        }

        private void WholeList(CompactType type, Baseline list)
        {
            int length = _reader.ReadCount();
            MayHaveChanged |= list.Count != length;
            list.Count = 0;
            AddItems(type, list, length);
        }

        private void ChangeList(CompactType type, Baseline list)
        {
            MarkChanged(type, list);
            ulong length = _reader.ReadVarint();
            int added = _reader.ReadCount();
            Expect(
                (ulong)added <= length && length - (ulong)added <= (ulong)list.Count,
                "a list keeps more items than it has");
            MayHaveChanged |= (ulong)list.Count != length;
            list.Count = (int)(length - (ulong)added);
            int index = 0;
            for (int run = _reader.ReadCount(); run > 0; run = _reader.ReadCount())
            {
                ulong skip = _reader.ReadVarint();
                int left = list.Count - index;
                Expect(run <= left && skip <= (ulong)(left - run), "a run goes past the items that a list keeps");
                for (index += (int)skip; run > 0; run--) Change(type.Parts[0], list.Items[index++]);
            }
            AddItems(type, list, added);
        }

        private void SetEntry(CompactType type, Baseline map, string key)
        {
            _budget.AddValue();
            Whole(type.Parts[0], map.Map.At(key));
        }

        /// <summary>Keeps the entries that come again in their order, so a repeated map allocates nothing.</summary>
        private void WholeMap(CompactType type, Baseline map)
        {
            Dictionary<string, Baseline> entries = map.Map.Entries;
            int count = _reader.ReadCount();
            int same = 0;
            foreach (KeyValuePair<string, Baseline> entry in entries)
            {
                if (same == count || !_reader.TryAscii(entry.Key)) break;
                _budget.AddValue();
                Whole(type.Parts[0], entry.Value);
                same++;
            }
            if (same < entries.Count)
            {
                // Removing the others one by one would disturb the order of those that are added next.
                KeyValuePair<string, Baseline>[] kept = entries.Take(same).ToArray();
                entries.Clear();
                foreach (KeyValuePair<string, Baseline> entry in kept) entries.Add(entry.Key, entry.Value);
                MayHaveChanged = true;
            }
            for (int left = count - same; left > 0; left--) SetEntry(type, map, _reader.ReadText());
        }

        private void ChangeMap(CompactType type, Baseline map)
        {
            MarkChanged(type, map);
            Dictionary<string, Baseline> entries = map.Map.Entries;
            map.Map.Removed.Clear();
            for (MapAction action = ReadMapAction(); action != MapAction.End; action = ReadMapAction())
            {
                string key = ReadKey(entries);
                bool mayLackKey = action == MapAction.Whole || (action == MapAction.Remove && _isCumulative);
                Expect(entries.TryGetValue(key, out Baseline entry) || mayLackKey, "a map lacks a key");
                switch (action)
                {
                    case MapAction.Whole: SetEntry(type, map, key); break;
                    case MapAction.Change: Change(type.Parts[0], entry); break;
                    default:
                        MayHaveChanged |= entries.Remove(key);
                        map.Map.Removed.Add(key);
                        break;
                }
            }
        }

        private MapAction ReadMapAction() => (MapAction)_reader.ReadByte((int)MapAction.Change);

        /// <summary>Gives the map's own string for a key that it has, so that a tick allocates nothing.</summary>
        private string ReadKey(Dictionary<string, Baseline> entries)
        {
            if (entries.Count > MapCodec<Baseline>.MaxKeysToSearch) return _reader.ReadText();
            foreach (KeyValuePair<string, Baseline> entry in entries)
            {
                if (_reader.TryAscii(entry.Key)) return entry.Key;
            }
            return _reader.ReadText();
        }

        private void WholeRecord(CompactType type, Baseline record)
        {
            if (type.Parts.Length == 0) _reader.ReadByte(0);
            _budget.AddNames(type.NamesLength);
            record.Count = 0;
            foreach (CompactType field in type.Parts)
            {
                _budget.AddValue();
                Whole(field, record.Append());
            }
        }

        private void ChangeRecord(CompactType type, Baseline record)
        {
            MarkChanged(type, record);
            CompactType[] fields = type.Parts;
            int mask = _reader.ReadMask(fields.Length);
            for (int field = 0; field < fields.Length; field++)
            {
                if (_reader.IsInMask(mask, field)) Change(fields[field], record.Items[field]);
            }
        }

        private void ChangeVariant(CompactType type, Baseline value)
        {
            ulong number = _reader.ReadVarint();
            if (number % 2 == 0) Whole(RecordOf(type, number / 2), value);
            else ChangeRecord(RecordOf(type, number / 2), value);
        }
    }
}
