using System;
using System.Linq;

namespace Parlor
{
    /// <summary>
    /// A class with subclasses, which travels with a tag under the key "do". One that this build does not know is read
    /// as null.
    /// </summary>
    internal sealed class SubclassCodec<T> : Codec<T> where T : class
    {
        private readonly string _name;
        private readonly Choice<T> _blank;
        private readonly Choice<T>[] _choices;

        public SubclassCodec(string name, int blank, Choice<T>[] choices)
        {
            _name = name;
            _blank = choices[blank];
            _choices = choices;
        }

        internal override T Blank() => _blank.Blank();

        internal override Codec<T> NewSaved() => new SavedSubclass<T>(this);

        internal override void Write(Writer writer, T value)
        {
            if (value == null) value = writer.FillsBlanks ? Blank() : throw ObjectCodec<T>.NullError(_name);
            ChoiceOf(value).Write(writer, value);
        }

        internal override void Check(Reader reader, Missing missing)
        {
            Choice<T> choice = PeekChoice(reader);
            if (choice == null)
            {
                ParlorException error = Expected.Error("one of: " + string.Join(" ", _choices.Select(c => c.Tag)));
                error.Path = "do";
                throw error;
            }
            choice.Check(reader, missing);
        }

        internal override void Read(Reader reader, ref T value)
        {
            Choice<T> choice = PeekChoice(reader);
            if (choice != null)
            {
                if (Find(value) != choice) value = null;
                choice.Read(reader, ref value);
                return;
            }
            reader.Skip();
            value = null;
        }

        internal override void PatchMap(Reader reader, ref T value)
        {
            int start = reader.Position;
            bool changesClass = reader.FindKey("do");
            reader.Position = start;
            if (changesClass) value = value == null ? PatchUnknown(reader) : PatchToOtherClass(reader, value);
            else if (value == null) reader.Skip();
            else ChoiceOf(value).PatchMap(reader, ref value);
        }

        internal override void Update(Baseline source, ref T value)
        {
            Choice<T> choice = value == null ? null : ChoiceOf(value);
            bool inPlace = choice != null && source.IsChanged(CompactKind.Record) && source.Type.Tag == choice.Tag;
            if (inPlace) choice.Update(source, ref value);
            else base.Update(source, ref value);
        }

        internal Choice<T> ChoiceOf(T value) =>
            Find(value) ?? throw new UnsendableException($"is a {_name} that is not declared in the game's folder");

        /// <summary>Null if there is none of that name.</summary>
        internal Choice<T> ChoiceNamed(string name) => Array.Find(_choices, choice => choice.Name == (name ?? _name));

        private Choice<T> Find(T value)
        {
            Choice<T> nearest = null;
            foreach (Choice<T> choice in _choices)
            {
                if (!choice.Holds(value)) continue;
                if (nearest == null || choice.Type.IsSubclassOf(nearest.Type)) nearest = choice;
            }
            return nearest;
        }

        private Choice<T> PeekChoice(Reader reader)
        {
            if (reader.Next != ValueKind.Map) throw Expected.Error("a map");
            int start = reader.Position;
            bool hasTag = reader.FindKey("do") && reader.Next == ValueKind.Text;
            int index = hasTag ? 0 : _choices.Length;
            while (index < _choices.Length && !reader.TryText(_choices[index].Tag)) index++;
            reader.Position = start;
            return index < _choices.Length ? _choices[index] : null;
        }

        // The patch leaves out what the two classes have in common, so it must be applied to the old one's fields.
        private T PatchToOtherClass(Reader reader, T old)
        {
            var writer = new Writer();
            WriteWithBlanks(writer, old);
            Value fields = Codecs.Any.Read(writer.ToReader());
            Codecs.Any.PatchMap(reader, ref fields);
            return FromValue(fields);
        }

        // The old one's fields were not kept. If the patch needs them, the value stays null, and is never half right.
        private T PatchUnknown(Reader reader)
        {
            int start = reader.Position;
            try
            {
                var fields = new Value();
                Codecs.Any.PatchMap(reader, ref fields);
                var writer = new Writer();
                Codecs.Any.Write(writer, fields);
                return ReadChecked(writer.ToReader(), Missing.IsRefused);
            }
            catch (ParlorException)
            {
                reader.Position = start;
                reader.Skip();
                return null;
            }
        }
    }
}
