using System;
using System.Collections.Generic;

namespace Parlor
{
    /// <summary>A list that counts as a level of nesting, and whose errors name the item.</summary>
    internal sealed class GameListCodec<T> : ListCodec<T>
    {
        private readonly Codec<T> _item;

        public GameListCodec(Codec<T> item) : base(item)
        {
            _item = item;
        }

        internal override Codec<List<T>> NewSaved() => new SavedList<T>(_item.Saved);

        internal override void Write(Writer writer, List<T> value)
        {
            int count = value?.Count ?? 0;
            writer.List(count);
            int index = 0;
            try
            {
                using (Nesting.Enter(writer))
                {
                    for (; index < count; index++) _item.Write(writer, value[index]);
                }
            }
            catch (Exception error) when (FieldPath.PrependIndex(error, index))
            {
                throw;
            }
        }

        internal override void Check(Reader reader, Missing missing)
        {
            int count = Expected.List(reader);
            int index = 0;
            try
            {
                using (Nesting.Enter(reader))
                {
                    for (; index < count; index++) _item.Check(reader, missing);
                }
            }
            catch (Exception error) when (FieldPath.PrependIndex(error, index))
            {
                throw;
            }
        }
    }
}
