using System.Collections.Generic;

namespace Parlor
{
    public sealed class SaveSlot : Record
    {
        internal static readonly Codec<SaveSlot> Codec = Codecs.Class(() => new SaveSlot());
        internal static readonly Codec<List<SaveSlot>> ListCodec = Codecs.List(Codec);

        public string Slot;

        /// <summary>0 for an empty slot. A put gives a higher one than the slot has ever had.</summary>
        public long Version;

        /// <summary>Filled in by <see cref="SaveRoutes.Get"/> alone.</summary>
        public Value Data = Value.Null;

        public override void Visit(ref Fields fields)
        {
            fields.Add("slot", ref Slot, Codecs.Text);
            fields.Add("version", ref Version, Codecs.Long);
            fields.Add("data", ref Data, Codecs.Any);
        }
    }

    public sealed class SaveList : Record
    {
        internal static readonly Codec<SaveList> Codec = Codecs.Class(() => new SaveList());

        public List<SaveSlot> Slots = new List<SaveSlot>();

        public override void Visit(ref Fields fields)
        {
            fields.Add("slots", ref Slots, SaveSlot.ListCodec);
        }
    }

    /// <summary>Save slots. Give the version that you read, and a slot written since is left alone.</summary>
    public sealed class SaveRoutes
    {
        private readonly Client _client;

        internal SaveRoutes(Client client)
        {
            _client = client;
        }

        public Call<SaveList> List() => _client.Call("save.list", null, SaveList.Codec);

        public Call<SaveSlot> Get(string slot) =>
            _client.Call("save.get", new Args { { "slot", slot } }, SaveSlot.Codec);

        public Call<SaveSlot> Put(string slot, Value data, long? version = null)
        {
            Value args = new Args { { "slot", slot }, { "version", version } };
            args["data"] = data;
            return _client.Call("save.put", args, SaveSlot.Codec);
        }

        public Call<Value> Delete(string slot, long? version = null) =>
            _client.Call("save.delete", new Args { { "slot", slot }, { "version", version } });
    }
}
