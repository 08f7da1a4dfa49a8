using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>
    /// A game's class or struct. Generated code derives from this and lists the fields. Stored games do so too, so the
    /// protected members must not change.
    /// </summary>
    public abstract class ObjectCodec<T> : Codec<T>
    {
        private readonly bool _isClass = default(T) == null;
        private readonly bool _isPacked;
        private readonly bool _isInHierarchy;
        private Member[] _members;

        /// <summary>
        /// A packed type travels as a list, without its keys. A class that has a base or subclasses is saved with its
        /// name.
        /// </summary>
        protected ObjectCodec(string name, bool isPacked = false, bool isInHierarchy = false)
        {
            Name = name;
            _isPacked = isPacked;
            _isInHierarchy = isInHierarchy;
        }

        internal string Name { get; }

        // The list is made late, because the codecs of types that hold each other do not all exist at first.
        private Member[] MemberList => _members ?? (_members = ListMembers());

        internal override T Blank() => Create();

        internal override Codec<T> NewSaved() =>
            _isClass ? (Codec<T>)new SavedClass<T>(this) : new SavedStruct<T>(this);

        internal override void Write(Writer writer, T value)
        {
            if (IsNull(value)) value = writer.FillsBlanks ? Create() : throw NullError(Name);
            if (_isPacked) writer.List(MemberList.Length);
            else writer.Map(MemberList.Length);
            WriteFields(writer, ref value);
        }

        internal void WriteWithTag(Writer writer, string tag, T value)
        {
            writer.Map(1 + MemberList.Length).Text("do").Text(tag);
            WriteFields(writer, ref value);
        }

        internal override void Read(Reader reader, ref T value)
        {
            int entries = _isPacked ? Expected.List(reader) : Expected.Map(reader);
            var pass = new Pass { Codec = this, Value = value };
            if (IsNull(value))
            {
                pass.Value = Create();
                pass.Members.ReaderOfNew = reader;
            }
            using (Nesting.Enter(reader)) Fields.Read(reader, ref pass, _isPacked, false, entries);
            value = pass.Value;
        }

        internal override void PatchMap(Reader reader, ref T value)
        {
            if (_isPacked) throw BadPatch();
            PatchFields(reader, ref value, reader.ReadMap());
        }

        internal override void PatchList(Reader reader, ref T value, int length, int changes)
        {
            if (!_isPacked) throw BadPatch();
            PatchFields(reader, ref value, changes);
        }

        internal override void Update(Baseline source, ref T value)
        {
            if (!source.IsChanged(CompactKind.Record) || source.Type.IsPacked != _isPacked || IsNull(value))
            {
                base.Update(source, ref value);
                return;
            }
            var pass = new Pass { Codec = this, Value = value };
            Fields.Update(source, ref pass);
            value = pass.Value;
        }

        internal override void Check(Reader reader, Missing missing)
        {
            using (Nesting.Enter(reader))
            {
                if (_isPacked) MemberCheck.CheckList(reader, MemberList, missing);
                else MemberCheck.CheckMap(reader, MemberList, missing);
            }
        }

        internal void Save(Writer writer, T value)
        {
            writer.Map(MemberList.Length + (_isInHierarchy ? 1 : 0));
            if (_isInHierarchy) ClassName.Write(writer, Name);
            var members = new Members { Writer = writer, IsSaved = true };
            Visit(ref value, ref members);
        }

        internal T Restore(Reader reader, T value)
        {
            var pass = new Pass { Codec = this, Value = value };
            pass.Members.ReaderOfNew = reader;
            pass.Members.IsSaved = true;
            Fields.Read(reader, ref pass, false, false, Expected.Map(reader));
            return pass.Value;
        }

        internal static UnsendableException NullError(string type) =>
            new UnsendableException($"is null; declare it as {type}?");

        protected abstract T Create();

        /// <summary>Adds each field, always in the same order.</summary>
        protected abstract void Visit(ref T value, ref Members members);

        // In this order, so that no runtime boxes a struct to compare it.
        private bool IsNull(T value) => _isClass && value == null;

        private Member[] ListMembers()
        {
            T blank = Create();
            var members = new Members { Listed = new List<Member>() };
            Visit(ref blank, ref members);
            return members.Listed.ToArray();
        }

        private void WriteFields(Writer writer, ref T value)
        {
            var members = new Members { Writer = writer, IsPacked = _isPacked };
            try
            {
                using (Nesting.Enter(writer)) Visit(ref value, ref members);
            }
            catch (Exception error) when (FieldPath.Prepend(error, members.Current))
            {
                throw;
            }
        }

        private void PatchFields(Reader reader, ref T value, int changes)
        {
            if (IsNull(value)) throw BadPatch();
            var pass = new Pass { Codec = this, Value = value };
            using (Nesting.Enter(reader)) Fields.Read(reader, ref pass, _isPacked, true, changes);
            value = pass.Value;
        }

        /// <summary>Lets <see cref="Fields"/> read and patch a value that has no field list of its own.</summary>
        private struct Pass : IFields
        {
            public ObjectCodec<T> Codec;
            public T Value;
            public Members Members;

            public void Visit(ref Fields fields)
            {
                Members.Fields = fields;
                Codec.Visit(ref Value, ref Members);
                fields = Members.Fields;
            }
        }
    }
}
