using System.Collections.Generic;

namespace Parlor
{
    internal class ListCodec<T> : Codec<List<T>>
    {
        private readonly Codec<T> _item;

        public ListCodec(Codec<T> item)
        {
            _item = item;
        }

        internal override List<T> Blank() => new List<T>();

        internal override void Write(Writer writer, List<T> value)
        {
            int count = value?.Count ?? 0;
            writer.List(count);
            for (int index = 0; index < count; index++) _item.Write(writer, value[index]);
        }

        internal override void Read(Reader reader, ref List<T> value)
        {
            int length = reader.ReadList();
            value = value ?? Blank();
            Cut(value, length);
            for (int index = 0; index < length; index++)
            {
                T item = At(value, index);
                _item.Read(reader, ref item);
                value[index] = item;
            }
        }

        internal override void PatchList(Reader reader, ref List<T> value, int length, int changes)
        {
            if (value == null || length < 0) throw BadPatch();
            Cut(value, length);
            for (; changes > 0; changes--)
            {
                int index = reader.ReadInt();
                if (index < 0 || index >= length || index > value.Count) throw BadPatch();
                T item = At(value, index);
                _item.Patch(reader, ref item);
                value[index] = item;
            }
            if (value.Count != length) throw BadPatch();
        }

        internal override void Update(Baseline source, ref List<T> value)
        {
            if (value == null || !source.IsChangedList)
            {
                base.Update(source, ref value);
                return;
            }
            Cut(value, source.Count);
            for (int index = 0; index < source.Count; index++)
            {
                bool isThere = index < value.Count;
                if (isThere && !source.HasReached(source.Items[index])) continue;
                T item = At(value, index);
                _item.UpdateOrRead(source.Items[index], ref item, isThere);
                value[index] = item;
            }
        }

        private static void Cut(List<T> list, int length)
        {
            if (list.Count > length) list.RemoveRange(length, list.Count - length);
        }

        // A list grows only by items that have arrived, whatever length a frame claims.
        private static T At(List<T> list, int index)
        {
            if (index == list.Count) list.Add(default(T));
            return list[index];
        }
    }
}
