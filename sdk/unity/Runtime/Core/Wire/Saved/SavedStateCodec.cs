using System;

namespace Parlor
{
    /// <summary>
    /// A saved state is a MessagePack list: the state, and then the objects that lay too deep to be written in place.
    /// A class or a struct is a map of its fields. An object that comes again is a reference to its offset, and not to
    /// a count of objects, so that a later version can skip the field in which it came first. Databases hold this form,
    /// so every later release must read it.
    /// </summary>
    internal sealed class SavedStateCodec<T> : Codec<T>
    {
        private readonly Codec<T> _state;

        public SavedStateCodec(Codec<T> state)
        {
            _state = state;
        }

        internal override void Write(Writer writer, T value)
        {
            writer.Saving = writer.KeptSaving ?? new Saving(writer);
            try
            {
                writer.Saving.Begin();
                _state.Saved.Write(writer, value);
                writer.Saving.Finish();
            }
            finally
            {
                writer.Saving = null;
            }
        }

        internal override void Read(Reader reader, ref T value)
        {
            reader.Restoring = new Restoring(reader);
            try
            {
                int others = reader.ReadList() - 1;
                value = _state.Saved.Read(reader);
                reader.Skip(others);
                reader.Restoring.Finish();
            }
            catch (ParlorException error)
            {
                throw new InvalidOperationException(
                    "the saved state does not fit, because a field's type has changed: " + error.Message);
            }
            finally
            {
                reader.Restoring = null;
            }
        }
    }
}
