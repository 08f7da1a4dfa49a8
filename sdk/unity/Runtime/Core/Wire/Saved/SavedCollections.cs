using System;
using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor
{
    internal sealed class SavedList<T> : SharedCodec<List<T>>
    {
        private readonly Codec<T> _item;

        public SavedList(Codec<T> item)
        {
            _item = item;
        }

        internal override void WriteContent(Writer writer, List<T> value)
        {
            writer.List(value.Count);
            foreach (T item in value) _item.Write(writer, item);
        }

        internal void WriteContent(Writer writer, T[] value)
        {
            writer.List(value.Length);
            foreach (T item in value) _item.Write(writer, item);
        }

        internal override List<T> Create(Reader reader) => new List<T>(Expected.List(reader));

        internal override void Fill(Reader reader, List<T> value)
        {
            try
            {
                for (int count = reader.ReadList(); count > 0; count--) value.Add(_item.Read(reader));
            }
            catch (Exception error) when (FieldPath.PrependIndex(error, value.Count))
            {
                throw;
            }
        }
    }

    /// <summary>A list of the mark, the numbers of rows and columns, and the items.</summary>
    internal sealed class SavedGrid<T> : SharedCodec<T[,]>
    {
        private readonly Codec<T> _item;

        public SavedGrid(Codec<T> item)
        {
            _item = item;
        }

        internal override void WriteContent(Writer writer, T[,] value)
        {
            Marks.Write(writer.List(3 + value.Length), Mark.Grid);
            writer.Integer(value.GetLength(0)).Integer(value.GetLength(1));
            foreach (T item in value) _item.Write(writer, item);
        }

        internal override T[,] Create(Reader reader)
        {
            int items = Marks.TryReadList(reader, Mark.Grid) - 2;
            int rows = items < 0 ? -1 : reader.ReadInt();
            int columns = items < 0 ? -1 : reader.ReadInt();
            bool isGrid = rows >= 0 && columns >= 0 && (long)rows * columns == items;
            return isGrid ? new T[rows, columns] : throw Expected.Error("an array of two dimensions");
        }

        internal override void Fill(Reader reader, T[,] value)
        {
            reader.ReadList();
            reader.Skip(3);
            for (int row = 0; row < value.GetLength(0); row++)
            {
                for (int column = 0; column < value.GetLength(1); column++) value[row, column] = _item.Read(reader);
            }
        }
    }

    /// <summary>A list of the mark, and then each key with its value. So it is never taken for a class.</summary>
    internal sealed class SavedMap<TKey, T> : SharedCodec<OrderedMap<TKey, T>>
    {
        private readonly Codec<TKey> _key;
        private readonly Codec<T> _item;

        public SavedMap(Codec<TKey> key, Codec<T> item)
        {
            _key = key;
            _item = item;
        }

        internal override void WriteContent(Writer writer, OrderedMap<TKey, T> value)
        {
            Marks.Write(writer.List(1 + 2 * value.Count), Mark.Map);
            foreach (KeyValuePair<TKey, T> entry in value)
            {
                _key.Write(writer, entry.Key);
                _item.Write(writer, entry.Value);
            }
        }

        internal override OrderedMap<TKey, T> Create(Reader reader) =>
            Marks.TryReadList(reader, Mark.Map) >= 0 ? new OrderedMap<TKey, T>() : throw Expected.Error("a map");

        internal override void Fill(Reader reader, OrderedMap<TKey, T> value)
        {
            for (int count = Marks.TryReadList(reader, Mark.Map) / 2; count > 0; count--)
            {
                TKey key = _key.Read(reader);
                try
                {
                    value[key] = _item.Read(reader);
                }
                catch (Exception error) when (FieldPath.PrependIndex(error, key))
                {
                    throw;
                }
            }
        }
    }
}
