using System.Collections.Generic;

namespace Parlor
{
    /// <summary>An array of two dimensions travels as a list of its rows.</summary>
    internal sealed class GridCodec<T> : CopyingCodec<T[,], List<List<T>>>
    {
        private readonly Codec<T> _item;

        public GridCodec(Codec<T> item) : base(new GameListCodec<List<T>>(new GameListCodec<T>(item)))
        {
            _item = item;
        }

        internal override Codec<T[,]> NewSaved() => new SavedGrid<T>(_item.Saved);

        internal override void Check(Reader reader, Missing missing)
        {
            int start = reader.Position;
            base.Check(reader, missing);
            reader.Position = start;
            int columns = -1;
            for (int rows = reader.ReadList(); rows > 0; rows--)
            {
                int count = reader.ReadList();
                if (columns >= 0 && count != columns) throw Ragged();
                columns = count;
                reader.Skip(count);
            }
        }

        protected override void CopyOut(T[,] value, List<List<T>> copy)
        {
            int rows = value?.GetLength(0) ?? 0;
            if (copy.Count > rows) copy.RemoveRange(rows, copy.Count - rows);
            while (copy.Count < rows) copy.Add(new List<T>());
            for (int row = 0; row < rows; row++)
            {
                copy[row].Clear();
                for (int column = 0; column < value.GetLength(1); column++) copy[row].Add(value[row, column]);
            }
        }

        protected override T[,] CopyIn(List<List<T>> copy, T[,] value)
        {
            int columns = copy.Count == 0 ? 0 : copy[0].Count;
            foreach (List<T> row in copy)
            {
                if (row.Count != columns) throw Ragged();
            }
            if (value == null || value.GetLength(0) != copy.Count || value.GetLength(1) != columns)
            {
                value = new T[copy.Count, columns];
            }
            for (int row = 0; row < copy.Count; row++)
            {
                for (int column = 0; column < columns; column++) value[row, column] = copy[row][column];
            }
            return value;
        }

        private static ParlorException Ragged() => Expected.Error("rows of one length");
    }
}
