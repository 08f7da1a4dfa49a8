using System;
using System.Collections.Generic;
using System.Linq;

namespace Parlor.Tests
{
    /// <summary>A client in a room of the game "g", on a scripted link whose ticks are compact.</summary>
    internal abstract class CompactFixture : Fixture
    {
        protected static readonly World<Value, Value, Value, Value, Value> Untyped =
            new World<Value, Value, Value, Value, Value>(
                "g", Codecs.Any, Codecs.Any, Codecs.Any, Codecs.Any, Codecs.Any);

        protected ScriptedServer Script { get; private set; }

        protected Client Client { get; private set; }

        protected int Links { get; private set; }

        protected static Value Json(string json) => ScriptedServer.ValueOf(Newtonsoft.Json.Linq.JToken.Parse(json));

        protected static Value TypeOf(string kind, params Value[] parts) =>
            new Value { { "kind", kind }, { "parts", Value.List(parts) } };

        protected static Value RecordOf(IEnumerable<KeyValuePair<string, Value>> fields)
        {
            var described = fields.Select(field => new Value { { "name", field.Key }, { "type", field.Value } });
            return new Value { { "kind", "record" }, { "fields", Value.List(described.ToArray()) } };
        }

        protected void Enter(Value viewType, Value view, Value entityType = null, bool isCumulative = false)
        {
            var types = new Value { { "view", viewType } };
            if (entityType != null) types.Add("entity", entityType);
            if (isCumulative) types.Add("cumulative", true);
            Connect();
            Push("view", new Value { { "room", "r" }, { "game", "g" }, { "view", view }, { "types", types } });
        }

        protected void Connect()
        {
            Script = new ScriptedServer();
            Links = 0;
            Polled.Clear();
            Func<ITransport> connect = () =>
            {
                Links++;
                return Script;
            };
            Client = Connect(connect, Script.Options);
            Script.Say(ScriptedServer.Welcome);
            Frame();
        }

        protected void Push(string topic, Value data)
        {
            Script.SayFrame(ScriptedServer.Encode(Codecs.Any, Value.List(2, 0, topic, data)));
            Frame();
        }

        protected void Tick(byte[] patch) => Push("tick", Value.List(1, patch));

        protected void TickEntities(byte[] entities) => Push("tick", Value.List(1, new byte[0], 0, 0, entities));

        /// <summary>Gives the message of the error with which the client has closed.</summary>
        protected string ExpectClosed(string why)
        {
            Expect(Client.Status.State == LinkState.Closed, "the client to close: " + why);
            Equal(TakeReported(), "bad_frame");
            return Client.Status.Cause.Message;
        }
    }
}
