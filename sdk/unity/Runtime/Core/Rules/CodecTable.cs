using System;
using System.Collections.Generic;

namespace Parlor.Rules
{
    /// <summary>The codec of each type that a game sends or stores. Generated code fills it.</summary>
    public sealed class CodecTable
    {
        private readonly Dictionary<Type, Row> _rows = new Dictionary<Type, Row>();

        public void Add<T>(Codec<T> codec) => _rows[typeof(T)] = new Row<T>(codec, null);

        public void Add<T>(EventKind<T> kind) => _rows[typeof(T)] = new Row<T>(kind.Codec, kind.Name);

        internal bool Has(Type type) => _rows.ContainsKey(type);

        internal Codec<T> Of<T>() => ((Row<T>)RowOf(typeof(T))).Codec;

        internal string EventName(object happened) => NearestRow(happened).EventName;

        /// <summary>Writes a value by the codec of its own class.</summary>
        internal void Write(Writer writer, object value) => NearestRow(value).Write(writer, value);

        internal void Write(Writer writer, object value, Type type) => RowOf(type).Write(writer, value);

        internal object Read(Reader reader, Type type) => RowOf(type).Read(reader);

        /// <summary>Reads what a client sent, and refuses it as it would a command.</summary>
        internal object ReadChecked(Reader reader, Type type) => RowOf(type).ReadChecked(reader);

        private Row RowOf(Type type) =>
            _rows.TryGetValue(type, out Row row)
                ? row
                : throw new InvalidOperationException($"the generated code has no serializer for {type.Name}");

        private Row NearestRow(object value)
        {
            Type nearest = null;
            foreach (KeyValuePair<Type, Row> row in _rows)
            {
                if (row.Value.Holds(value) && (nearest == null || row.Key.IsSubclassOf(nearest))) nearest = row.Key;
            }
            if (nearest != null) return _rows[nearest];
            throw new InvalidOperationException($"the generated code has no serializer for {value}");
        }

        private abstract class Row
        {
            public string EventName { get; protected set; }

            public abstract bool Holds(object value);

            public abstract void Write(Writer writer, object value);

            public abstract object Read(Reader reader);

            public abstract object ReadChecked(Reader reader);
        }

        private sealed class Row<T> : Row
        {
            public Row(Codec<T> codec, string eventName)
            {
                Codec = codec;
                EventName = eventName;
            }

            public Codec<T> Codec { get; }

            public override bool Holds(object value) => value is T;

            public override void Write(Writer writer, object value) => Codec.Write(writer, (T)value);

            public override object Read(Reader reader) => Codec.Read(reader);

            public override object ReadChecked(Reader reader) => Codec.ReadChecked(reader, Missing.IsRefused);
        }
    }
}
