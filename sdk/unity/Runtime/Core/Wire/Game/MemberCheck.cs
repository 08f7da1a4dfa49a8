using System;

namespace Parlor
{
    /// <summary>Checks what a client has sent for a class or a struct.</summary>
    internal static class MemberCheck
    {
        public static void CheckList(Reader reader, Member[] members, Missing missing)
        {
            if (Expected.List(reader) != members.Length) throw Expected.Error("a list of " + members.Length);
            foreach (Member member in members) Check(reader, member, missing);
        }

        /// <summary>Unknown keys are allowed, so that a newer client can talk to an older game.</summary>
        public static void CheckMap(Reader reader, Member[] members, Missing missing)
        {
            var given = new GivenSet(members.Length);
            for (int keys = Expected.Map(reader); keys > 0; keys--)
            {
                Expected.Text(reader);
                int index = 0;
                while (index < members.Length && !reader.TryText(members[index].Key)) index++;
                if (index == members.Length)
                {
                    reader.Skip(2);
                    continue;
                }
                if (given.Contains(index)) throw Fault(members[index], "given twice");
                given.Add(index);
                Check(reader, members[index], missing);
            }
            if (missing == Missing.KeepsDefault) return;
            for (int index = 0; index < members.Length; index++)
            {
                if (!given.Contains(index) && !members[index].MayBeMissing) throw Fault(members[index], "missing");
            }
        }

        private static void Check(Reader reader, Member member, Missing missing)
        {
            try
            {
                member.Check(reader, missing);
            }
            catch (Exception error) when (FieldPath.Prepend(error, member.Key))
            {
                throw;
            }
        }

        private static ParlorException Fault(Member member, string problem)
        {
            ParlorException error = ParlorException.BadValue(problem);
            error.Path = member.Key;
            return error;
        }

        /// <summary>A frame runner checks every input, so for up to 64 fields this allocates nothing.</summary>
        private struct GivenSet
        {
            private readonly bool[] _many;
            private ulong _few;

            public GivenSet(int members)
            {
                _many = members > 64 ? new bool[members] : null;
                _few = 0;
            }

            public bool Contains(int index) => _many?[index] ?? (_few >> index & 1) != 0;

            public void Add(int index)
            {
                if (_many != null) _many[index] = true;
                else _few |= 1UL << index;
            }
        }
    }
}
