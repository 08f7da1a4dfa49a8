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
            var isGiven = new bool[members.Length];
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
                if (isGiven[index]) throw Fault(members[index], "given twice");
                isGiven[index] = true;
                Check(reader, members[index], missing);
            }
            if (missing == Missing.KeepsDefault) return;
            for (int index = 0; index < members.Length; index++)
            {
                if (!isGiven[index] && !members[index].MayBeMissing) throw Fault(members[index], "missing");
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
    }
}
