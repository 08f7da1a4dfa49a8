using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Parlor
{
    /// <summary>
    /// The client's private copy of a value, exactly as the server has it. A compact patch gives a number as a
    /// difference, and the game's own objects cannot serve as its base: the game may round or change their fields, and
    /// they lack the fields that this build does not know. So a patch goes into the baseline, and then
    /// <see cref="Codec{T}.Update"/> copies what it changed.
    /// </summary>
    internal sealed class Baseline
    {
        [ThreadStatic] private static Writer _writer;
        [ThreadStatic] private static Reader _reader;

        /// <summary>Never an optional or a variant, but the type of what that holds. Null for a null.</summary>
        public CompactType Type;

        /// <summary>The number of the last compact patch that reached this value.</summary>
        public long Patch;

        /// <summary>That patch gave the whole value, and not a change to it.</summary>
        public bool IsWhole;

        /// <summary>A whole number, the steps of a real, or 0 or 1 for a boolean.</summary>
        public long Integer;

        public double Real;

        /// <summary>A list's items or a record's fields. Those past `Count` are kept to be used again.</summary>
        public Baseline[] Items = Array.Empty<Baseline>();

        public int Count;

        private object _content;

        /// <summary>A text, or the name of a choice.</summary>
        public string Text
        {
            get => _content as string;
            set => _content = value;
        }

        public MapContent Map => _content as MapContent ?? (MapContent)(_content = new MapContent());

        public AnyContent Any => _content as AnyContent ?? (AnyContent)(_content = new AnyContent());

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Is(CompactKind kind) => Type != null && Type.Kind == kind;

        /// <summary>The last patch changed this in place, and it is of that kind.</summary>
        public bool IsChanged(CompactKind kind) => !IsWhole && Is(kind);

        /// <summary>The last patch changed this in place, and its plain form is a list.</summary>
        public bool IsChangedList => IsChanged(CompactKind.List) || (IsChanged(CompactKind.Record) && Type.IsPacked);

        /// <summary>The last patch changed this in place, and its plain form is a map.</summary>
        public bool IsChangedMap => IsChanged(CompactKind.Map) || (IsChanged(CompactKind.Record) && !Type.IsPacked);

        /// <summary>The last patch that reached this value also reached that part of it.</summary>
        public bool HasReached(Baseline part) => part.Patch == Patch;

        /// <summary>The plain form of this record lacks that field.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public bool Omits(int field) =>
            Type.OmitsNulls && Items[field].Type == null && Type.Parts[field].Kind == CompactKind.Optional;

        /// <summary>Adds an item or a field, which the caller must fill.</summary>
        public Baseline Append()
        {
            if (Count == Items.Length) Array.Resize(ref Items, Math.Max(2, 2 * Count));
            if (Items[Count] == null) Items[Count] = new Baseline();
            return Items[Count++];
        }

        /// <summary>Makes this an `any` with that value, or a null.</summary>
        public void SetAny(CompactType type, Value value)
        {
            Type = value.IsNull ? null : type;
            Any.Value = value;
        }

        /// <summary>The whole value as MessagePack. The next call uses the same reader and buffer again.</summary>
        public Reader ToReader()
        {
            Writer writer = _writer ?? (_writer = new Writer());
            writer.Length = 0;
            Write(writer);
            return SharedReader(new ArraySegment<byte>(writer.Bytes, 0, writer.Length));
        }

        public static Reader SharedReader(ArraySegment<byte> bytes) =>
            (_reader ?? (_reader = new Reader())).Open(bytes.Array, bytes.Offset, bytes.Count);

        private void Write(Writer writer)
        {
            switch (Type?.Kind)
            {
                case null: writer.Null(); break;
                case CompactKind.Boolean: writer.Bool(Integer != 0); break;
                case CompactKind.Int32: case CompactKind.Int64: writer.Integer(Integer); break;
                case CompactKind.Real: writer.Real(Real); break;
                case CompactKind.Text: case CompactKind.Choice: writer.Text(Text); break;
                case CompactKind.Any: Codecs.Any.Write(writer, Any.Value); break;
                case CompactKind.Map:
                    writer.Map(Map.Entries.Count);
                    foreach (KeyValuePair<string, Baseline> entry in Map.Entries)
                    {
                        entry.Value.Write(writer.Text(entry.Key));
                    }
                    break;
                case CompactKind.Record: WriteRecord(writer); break;
                default: WriteItems(writer); break;
            }
        }

        private void WriteItems(Writer writer)
        {
            writer.List(Count);
            for (int index = 0; index < Count; index++) Items[index].Write(writer);
        }

        private void WriteRecord(Writer writer)
        {
            if (Type.IsPacked)
            {
                WriteItems(writer);
                return;
            }
            int keys = Type.Tag == null ? 0 : 1;
            for (int field = 0; field < Count; field++) keys += Omits(field) ? 0 : 1;
            writer.Map(keys);
            if (Type.Tag != null) writer.Text("do").Text(Type.Tag);
            for (int field = 0; field < Count; field++)
            {
                if (!Omits(field)) Items[field].Write(writer.Text(Type.Names[field]));
            }
        }

        internal sealed class MapContent
        {
            public readonly Dictionary<string, Baseline> Entries = new Dictionary<string, Baseline>();

            /// <summary>The keys that the last patch removed.</summary>
            public readonly List<string> Removed = new List<string>();

            /// <summary>Adds the key if it is new, and then the caller must fill its value.</summary>
            public Baseline At(string key) =>
                Entries.TryGetValue(key, out Baseline entry) ? entry : Entries[key] = new Baseline();
        }

        internal sealed class AnyContent
        {
            public Value Value;

            /// <summary>The plain patch that changed it, which is good while its frame is being handled.</summary>
            public ArraySegment<byte> Change;
        }
    }
}
