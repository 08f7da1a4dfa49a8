using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Parlor
{
    /// <summary>One pass over the fields of a game's class or struct. Only generated code uses it.</summary>
    public struct Members
    {
        /// <summary>Set in a pass that writes.</summary>
        internal Writer Writer;

        /// <summary>Set in a pass that reads a new object, whose initial values may be shared with others.</summary>
        internal Reader ReaderOfNew;

        /// <summary>Set in the pass that lists the fields.</summary>
        internal List<Member> Listed;

        /// <summary>It does the work of a pass that reads or patches.</summary>
        internal Fields Fields;

        internal bool IsPacked;
        internal bool IsSaved;

        /// <summary>The name of the field that is being written, if that can fail.</summary>
        internal string Current;

        /// <summary>Most fields in a view are of this type, so it is written without a call to its codec.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Add(string name, string key, ref int value, Codec<int> codec)
        {
            if (Writer == null) Add<int>(name, key, ref value, codec);
            else if (IsPacked) Writer.Integer(value);
            else Writer.Entry(key, value);
        }

        /// <summary>`name` is the field's name in C#, and `key` is its name on the wire.</summary>
        public void Add<T>(string name, string key, ref T value, Codec<T> codec)
        {
            if (IsSaved) codec = codec.Saved;
            if (Writer != null)
            {
                Current = name;
                codec.Write(IsPacked ? Writer : Writer.Text(key), value);
            }
            else if (ReaderOfNew != null) ReadNew(IsSaved ? name : key, key, ref value, codec);
            else if (Listed != null) Listed.Add(new Member(key, codec.IsOptional, codec.Check));
            else Fields.Add(key, ref value, codec);
        }

        /// <summary>A client may leave out the field that was added last.</summary>
        public void AllowMissing()
        {
            if (Listed != null) Listed[Listed.Count - 1].MayBeMissing = true;
        }

        private void ReadNew<T>(string step, string key, ref T value, Codec<T> codec)
        {
            int start = ReaderOfNew.Position;
            T read = default(T);
            try
            {
                Fields.Add(key, ref read, codec);
            }
            catch (Exception error) when (FieldPath.Prepend(error, step))
            {
                throw;
            }
            if (ReaderOfNew.Position != start) value = read;
        }
    }

    /// <summary>What the check of a client's value needs to know about a field.</summary>
    internal sealed class Member
    {
        public Member(string key, bool mayBeMissing, Action<Reader, Missing> check)
        {
            Key = key;
            MayBeMissing = mayBeMissing;
            Check = check;
        }

        public string Key { get; }

        public bool MayBeMissing { get; set; }

        public Action<Reader, Missing> Check { get; }
    }
}
