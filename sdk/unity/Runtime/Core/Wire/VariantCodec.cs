using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>
    /// A patch from one choice to another leaves out what the two have in common, which may be a part that this build
    /// does not know. So each choice is also kept as it was received.
    /// </summary>
    internal sealed class VariantCodec : Codec<Record>
    {
        private readonly Func<string, Record> _create;

        public VariantCodec(Func<string, Record> create)
        {
            _create = create;
        }

        internal override void Write(Writer writer, Record value)
        {
            if (value == null) writer.Null();
            else Fields.Write(writer, ref value, false);
        }

        internal override void Read(Reader reader, ref Record value)
        {
            value = null;
            if (reader.TryNull()) return;
            int start = reader.Position;
            Value received = Codecs.Any.Read(reader);
            value = _create(NameOf(received)) ?? new UnknownChoice();
            value.AsReceived = received;
            reader.Position = start;
            ReadFields(reader, value, patching: false);
        }

        internal override void PatchMap(Reader reader, ref Record value)
        {
            Value received = value?.AsReceived ?? throw BadPatch();
            string name = NameOf(received);
            int start = reader.Position;
            Codecs.Any.PatchMap(reader, ref received);
            if (NameOf(received) != name)
            {
                value = FromValue(received);
                return;
            }
            reader.Position = start;
            ReadFields(reader, value, patching: true);
        }

        internal override void Update(Baseline source, ref Record value)
        {
            Value received = value?.AsReceived;
            if (received == null || !source.IsChanged(CompactKind.Record) || source.Type.Tag != NameOf(received))
            {
                base.Update(source, ref value);
                return;
            }
            Codecs.Any.Update(source, ref received);
            if (!(value is UnknownChoice)) Fields.Update(source, ref value);
        }

        private static string NameOf(Value choice) => choice["do"].AsText();

        private static void ReadFields(Reader reader, Record choice, bool patching)
        {
            if (choice is UnknownChoice) reader.Skip();
            else Fields.Read(reader, ref choice, false, patching, reader.ReadMap());
        }

        private sealed class UnknownChoice : Record
        {
            public override void Visit(ref Fields fields)
            {
                foreach (KeyValuePair<string, Value> entry in AsReceived)
                {
                    Value field = entry.Value;
                    fields.Add(entry.Key, ref field, Codecs.Any);
                }
            }
        }
    }
}
