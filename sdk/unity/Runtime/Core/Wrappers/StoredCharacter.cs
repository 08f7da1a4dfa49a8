using System.Collections.Generic;

namespace Parlor
{
    public sealed class StoredCharacter<T> : Record
    {
        public string Name;

        /// <summary>Where it is now, or null.</summary>
        public string Room;

        public T Character;

        private readonly Codec<T> _codec;

        private StoredCharacter(Codec<T> codec)
        {
            _codec = codec;
        }

        public override void Visit(ref Fields fields)
        {
            fields.Add("name", ref Name, Codecs.Text);
            fields.Add("room", ref Room, Codecs.OptionalText);
            fields.Add("character", ref Character, _codec);
        }

        internal static Codec<StoredCharacter<T>> CodecOf(Codec<T> character) =>
            Codecs.Class(() => new StoredCharacter<T>(character));
    }

    public sealed class CharacterList<T> : Record
    {
        /// <summary>Oldest first.</summary>
        public List<StoredCharacter<T>> Characters = new List<StoredCharacter<T>>();

        private readonly Codec<List<StoredCharacter<T>>> _codec;

        internal CharacterList(Codec<T> character)
        {
            _codec = Codecs.List(StoredCharacter<T>.CodecOf(character));
        }

        public override void Visit(ref Fields fields) => fields.Add("characters", ref Characters, _codec);
    }
}
