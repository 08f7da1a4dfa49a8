using System.Collections;
using System.Collections.Generic;

namespace Parlor
{
    internal interface IEntitySet
    {
        /// <summary>The reader is at a tick's list of ids and patches.</summary>
        void Patch(Reader reader);

        /// <summary>Takes what a compact patch has just given of an entity.</summary>
        void Update(long id, Baseline source);

        void Remove(long id);

        /// <summary>Sends the events of those updates and removals.</summary>
        void Publish();

        void Clear();
    }

    /// <summary>
    /// The entities in sight, by id. Events come once a whole tick is applied, before <see cref="Client.Ticked"/>.
    /// </summary>
    public sealed class Entities<T> : IEntitySet, IEnumerable<KeyValuePair<long, T>>
    {
        private readonly Codec<T> _codec;
        private readonly ClientOptions _options;
        private readonly Dictionary<long, T> _inSight = new Dictionary<long, T>();
        private readonly List<News> _news = new List<News>();

        internal Entities(Codec<T> codec, ClientOptions options)
        {
            _codec = codec;
            _options = options;
            Entered = new Topic<KeyValuePair<long, T>>(options);
            Changed = new Topic<KeyValuePair<long, T>>(options);
            Left = new Topic<KeyValuePair<long, T>>(options);
        }

        /// <summary>Those that are in sight before you subscribe do not enter again.</summary>
        public Topic<KeyValuePair<long, T>> Entered { get; }

        public Topic<KeyValuePair<long, T>> Changed { get; }

        /// <summary>
        /// All leave when the client leaves, and after a resume, until the next ticks bring them back.
        /// </summary>
        public Topic<KeyValuePair<long, T>> Left { get; }

        public int Count => _inSight.Count;

        public bool TryGet(long id, out T entity) => _inSight.TryGetValue(id, out entity);

        public Dictionary<long, T>.Enumerator GetEnumerator() => _inSight.GetEnumerator();

        IEnumerator<KeyValuePair<long, T>> IEnumerable<KeyValuePair<long, T>>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        void IEntitySet.Patch(Reader reader)
        {
            for (int pairs = reader.ReadList() / 2; pairs > 0; pairs--)
            {
                long id = reader.ReadLong();
                if (reader.TryEmptyList())
                {
                    Remove(id);
                    continue;
                }
                bool known = _inSight.TryGetValue(id, out T entity);
                _codec.Patch(reader, ref entity);
                Store(id, entity, known);
            }
            Publish();
        }

        void IEntitySet.Update(long id, Baseline source)
        {
            bool known = _inSight.TryGetValue(id, out T entity);
            _codec.UpdateOrRead(source, ref entity, known);
            Store(id, entity, known);
        }

        void IEntitySet.Remove(long id) => Remove(id);

        void IEntitySet.Publish() => Publish();

        void IEntitySet.Clear()
        {
            foreach (KeyValuePair<long, T> entity in _inSight) Note(Left, entity.Key, entity.Value);
            _inSight.Clear();
            Publish();
        }

        internal Entities<TOther> Convert<TOther>(Codec<TOther> codec)
        {
            var converted = new Entities<TOther>(codec, _options);
            foreach (KeyValuePair<long, T> entity in _inSight)
            {
                converted._inSight[entity.Key] = codec.FromValue(_codec.ToValue(entity.Value));
            }
            return converted;
        }

        private void Store(long id, T entity, bool known)
        {
            _inSight[id] = entity;
            Note(known ? Changed : Entered, id, entity);
        }

        private void Remove(long id)
        {
            if (!_inSight.TryGetValue(id, out T entity)) return;
            _inSight.Remove(id);
            Note(Left, id, entity);
        }

        private void Note(Topic<KeyValuePair<long, T>> topic, long id, T entity)
        {
            if (topic.HasListeners)
            {
                _news.Add(new News { Topic = topic, Entity = new KeyValuePair<long, T>(id, entity) });
            }
        }

        private void Publish()
        {
            foreach (News news in _news) news.Topic.Publish(news.Entity);
            _news.Clear();
        }

        private struct News
        {
            public Topic<KeyValuePair<long, T>> Topic;
            public KeyValuePair<long, T> Entity;
        }
    }
}
