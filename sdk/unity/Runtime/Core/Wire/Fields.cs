namespace Parlor
{
    /// <summary>A type with a field list, from which its reading, writing and patching all follow.</summary>
    public interface IFields
    {
        /// <summary>Adds each field, always in the same order.</summary>
        void Visit(ref Fields fields);
    }

    /// <summary>A class with a field list. It can be given wherever a <see cref="Value"/> is asked for.</summary>
    public abstract class Record : IFields
    {
        /// <summary>Set only on the choice of a variant.</summary>
        internal Value AsReceived { get; set; }

        public abstract void Visit(ref Fields fields);
    }

    /// <summary>One pass over a field list.</summary>
    public struct Fields
    {
        private readonly Reader _reader;
        private readonly Writer _writer;
        private readonly Baseline _source;
        private readonly bool _packed;
        private readonly bool _patching;
        private int _visited;
        private int _unread;

        private Fields(Reader reader, Writer writer, bool packed, bool patching, int unread)
        {
            _reader = reader;
            _writer = writer;
            _source = null;
            _packed = packed;
            _patching = patching;
            _visited = 0;
            _unread = unread;
        }

        private Fields(Baseline source) : this()
        {
            _source = source;
        }

        public void Add<T>(string key, ref T value, Codec<T> codec)
        {
            if (_source != null)
            {
                int field = _source.Type.FieldFor(_visited, key);
                if (field >= 0 && _source.HasReached(_source.Items[field]))
                {
                    if (_source.Omits(field)) value = codec.Blank();
                    else codec.Update(_source.Items[field], ref value);
                }
            }
            else if (_writer != null)
            {
                codec.Write(_packed ? _writer : _writer.Text(key), value);
            }
            else if (_unread > 0 && IsNext(key))
            {
                _unread--;
                if (_patching) codec.Patch(_reader, ref value);
                else codec.Read(_reader, ref value);
            }
            _visited++;
        }

        /// <summary>Sends nothing for null, so that the server's default applies.</summary>
        public void AddIfSet<T>(string key, ref T value, Codec<T> codec)
        {
            if (_reader != null || _source != null || value != null) Add(key, ref value, codec);
        }

        /// <summary>Names a command, or another choice of a variant.</summary>
        public void Do(string name) => Add("do", ref name, Codecs.Text);

        internal static void Write<T>(Writer writer, ref T value, bool packed) where T : IFields
        {
            var counting = default(Fields);
            value.Visit(ref counting);
            if (packed) writer.List(counting._visited);
            else writer.Map(counting._visited);
            var writing = new Fields(null, writer, packed, false, 0);
            value.Visit(ref writing);
        }

        /// <summary>Entries in the order of the list, as the server sends them, take a single pass.</summary>
        internal static void Read<T>(Reader reader, ref T value, bool packed, bool patching, int entries)
            where T : IFields
        {
            while (entries > 0)
            {
                var pass = new Fields(reader, null, packed, patching, entries);
                value.Visit(ref pass);
                if (packed && !patching)
                {
                    reader.Skip(pass._unread);
                    return;
                }
                bool unknown = pass._unread == entries;
                if (unknown) reader.SkipField();
                entries = unknown ? entries - 1 : pass._unread;
            }
        }

        /// <summary>Copies the fields that a compact patch has just changed in the record `source`.</summary>
        internal static void Update<T>(Baseline source, ref T value) where T : IFields
        {
            var pass = new Fields(source);
            value.Visit(ref pass);
        }

        private bool IsNext(string key) => _packed ? !_patching || _reader.TryIndex(_visited) : _reader.TryText(key);
    }
}
