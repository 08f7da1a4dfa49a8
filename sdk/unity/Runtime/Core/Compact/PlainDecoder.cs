using System;

namespace Parlor
{
    /// <summary>
    /// Applies whole views and `patch` pushes to baselines, since those stay plain on a link with compact ticks.
    /// </summary>
    internal sealed class PlainDecoder
    {
        private readonly SizeBudget _budget;

        public PlainDecoder(SizeBudget budget)
        {
            _budget = budget;
        }

        public void Read(Reader reader, CompactType type, Baseline value)
        {
            value.Type = reader.TryNull() ? null : type;
            switch (value.Type?.Kind)
            {
                case null: break;
                case CompactKind.Boolean: value.Integer = reader.ReadBool() ? 1 : 0; break;
                case CompactKind.Int32: case CompactKind.Int64: value.Integer = reader.ReadLong(); break;
                case CompactKind.Real:
                    value.Real = reader.ReadDouble();
                    value.Integer = StepsIn(value.Real, type.Scale);
                    break;
                case CompactKind.Text: case CompactKind.Choice: value.Text = reader.ReadText(); break;
                case CompactKind.Any: value.SetAny(type, Codecs.Any.Read(reader)); break;
                case CompactKind.Optional: Read(reader, type.Parts[0], value); break;
                case CompactKind.List:
                    value.Count = 0;
                    for (int left = reader.ReadList(); left > 0; left--) Read(reader, type.Parts[0], AppendNull(value));
                    break;
                case CompactKind.Map:
                    value.Map.Entries.Clear();
                    for (int left = reader.ReadMap(); left > 0; left--)
                    {
                        Read(reader, type.Parts[0], EntryAt(value, reader.ReadText()));
                    }
                    break;
                case CompactKind.Record: ReadRecord(reader, type, value); break;
                default: Read(reader, RecordOf(reader, type), value); break;
            }
        }

        public void Patch(Reader reader, CompactType type, Baseline value)
        {
            while (type.Kind == CompactKind.Optional) type = type.Parts[0];
            if (type.Kind == CompactKind.Any || type.Kind == CompactKind.Variant)
            {
                PatchAsValue(reader, type, value);
                return;
            }
            if (reader.Next == ValueKind.Map)
            {
                if (value.Is(CompactKind.Map)) PatchMap(reader, value);
                else if (value.Is(CompactKind.Record) && !type.IsPacked) ReadNamedFields(reader, value, patching: true);
                else throw Codec<Baseline>.BadPatch();
                return;
            }
            switch (reader.ReadList())
            {
                case 0: value.Type = null; break;
                case 1: Read(reader, type, value); break;
                case 2: PatchItems(reader, value, reader.ReadInt(), reader.ReadList() / 2); break;
                default: throw Codec<Baseline>.BadPatch();
            }
        }

        /// <summary>Beyond the limit, any number will do from which no difference can start.</summary>
        private static long StepsIn(double real, int scale)
        {
            double steps = Math.Round(real * scale, MidpointRounding.AwayFromZero);
            return Math.Abs(steps) <= CompactDecoder.MaxSteps ? (long)steps : long.MaxValue;
        }

        /// <summary>Looks ahead at the tag, and leaves the reader where it was.</summary>
        private static CompactType RecordOf(Reader reader, CompactType variant)
        {
            int start = reader.Position;
            if (!reader.FindKey("do")) throw ParlorException.BadValue("a variant lacks its tag");
            foreach (CompactType record in variant.Parts)
            {
                if (!reader.TryText(record.Tag)) continue;
                reader.Position = start;
                return record;
            }
            throw ParlorException.BadValue("a variant has a tag that its type lacks");
        }

        /// <summary>Steps over a key. Keys mostly come in order, so the search starts at `first`.</summary>
        private static int ReadField(Reader reader, string[] names, int first)
        {
            for (int tried = 0; tried < names.Length; tried++)
            {
                int field = (first + tried) % names.Length;
                if (reader.TryText(names[field])) return field;
            }
            reader.Skip();
            return -1;
        }

        private Baseline AppendNull(Baseline value)
        {
            _budget.AddValue();
            Baseline added = value.Append();
            added.Type = null;
            return added;
        }

        private Baseline EntryAt(Baseline map, string key)
        {
            _budget.AddValue();
            return map.Map.At(key);
        }

        private void ReadRecord(Reader reader, CompactType type, Baseline record)
        {
            record.Count = 0;
            while (record.Count < type.Parts.Length) AppendNull(record);
            if (!type.IsPacked)
            {
                ReadNamedFields(reader, record, patching: false);
                return;
            }
            if (reader.ReadList() != record.Count) throw ParlorException.BadValue("a record does not fit its type");
            for (int field = 0; field < record.Count; field++) Read(reader, type.Parts[field], record.Items[field]);
        }

        private void ReadNamedFields(Reader reader, Baseline record, bool patching)
        {
            int field = -1;
            for (int left = reader.ReadMap(); left > 0; left--)
            {
                field = ReadField(reader, record.Type.Names, field + 1);
                if (field < 0) reader.Skip();
                else if (patching) Patch(reader, record.Type.Parts[field], record.Items[field]);
                else Read(reader, record.Type.Parts[field], record.Items[field]);
            }
        }

        // A patch from one record of a variant to another leaves out what the two have in common.
        private void PatchAsValue(Reader reader, CompactType type, Baseline value)
        {
            Value content = value.Is(CompactKind.Any) ? value.Any.Value : Codecs.Any.Read(value.ToReader());
            Codecs.Any.Patch(reader, ref content);
            if (type.Kind == CompactKind.Any)
            {
                value.SetAny(type, content);
                return;
            }
            var writer = new Writer();
            Codecs.Any.Write(writer, content);
            Read(writer.ToReader(), type, value);
        }

        private void PatchMap(Reader reader, Baseline map)
        {
            for (int left = reader.ReadMap(); left > 0; left--)
            {
                string key = MapCodec<Baseline>.ReadKey(reader, map.Map.Entries);
                if (reader.TryEmptyList()) map.Map.Entries.Remove(key);
                else Patch(reader, map.Type.Parts[0], EntryAt(map, key));
            }
        }

        private void PatchItems(Reader reader, Baseline value, int length, int changes)
        {
            bool isList = value.Is(CompactKind.List);
            bool fits = isList ? length >= 0 : value.Type != null && value.Type.IsPacked && length == value.Count;
            if (!fits) throw Codec<Baseline>.BadPatch();
            value.Count = Math.Min(value.Count, length);
            for (; changes > 0; changes--)
            {
                int index = reader.ReadInt();
                if (index < 0 || index >= length || index > value.Count) throw Codec<Baseline>.BadPatch();
                if (index == value.Count) AppendNull(value);
                Patch(reader, value.Type.Parts[isList ? 0 : index], value.Items[index]);
            }
            if (value.Count != length) throw Codec<Baseline>.BadPatch();
        }
    }
}
