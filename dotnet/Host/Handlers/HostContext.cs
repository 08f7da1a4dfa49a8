using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using Parlor.Rules;
using Parlor.Server;

namespace Parlor.Host;

/// <summary>The context of the handler that this thread is running. The server does all of its work.</summary>
internal sealed class HostContext : IContext
{
    private readonly CodecTable _codecs;

    /// <summary>Reads the sender and the time.</summary>
    public HostContext(CodecTable codecs, Reader arguments)
    {
        _codecs = codecs;
        Value who = Codecs.Any.Read(arguments);
        string id = who["player"].AsText();
        Sender = id == "" ? null : new Sender(id, who["name"].AsText(), who["guest"].AsBool(), who["bot"].AsBool());
        Now = arguments.ReadLong();
    }

    public Sender? Sender { get; }

    public long Now { get; }

    public RoomRandom Random => HostRandom.Instance;

    public T? Load<T>(string key, Owner owner)
    {
        Value record = Ask(Host.Request.Load, Given(key), ValueOf(owner));
        return record.IsNull ? default : Decode<T>(record);
    }

    public void Store<T>(string key, T value, Owner owner) =>
        Ask(Host.Request.Store, Given(key), value == null ? Value.Null : Encode(value), ValueOf(owner));

    public void Erase(string key, Owner owner) => Ask(Host.Request.Store, Given(key), Value.Null, ValueOf(owner));

    public long? AddToWallet(string currency, long amount, string? reason, Owner owner)
    {
        Value balance = Ask(Host.Request.AddToWallet, Given(currency), amount, reason ?? "", ValueOf(owner));
        return balance.IsNull ? null : balance.AsLong();
    }

    public long Balance(string currency, Owner owner) =>
        Ask(Host.Request.Balance, Given(currency), ValueOf(owner)).AsLong();

    public void Request(HttpRequest request) => Ask(Host.Request.Http, HttpValues.Of(request));

    public string Secret(string name) => Ask(Host.Request.Secret, Given(name)).AsText();

    public List<TRow> Select<TRow>(string statement, Value?[]? values) =>
        RunSql(statement, values)["rows"].AsList().Select(Decode<TRow>).ToList();

    public long Execute(string statement, Value?[]? values) => RunSql(statement, values)["changes"].AsLong();

    public void Push<T>(string player, T message) => Push([player], message);

    public void Push<T>(IEnumerable<string> players, T message) =>
        PushTo(Value.List(players.Select(player => Given(player)).ToArray()), message);

    public void PushAll<T>(T message) => PushTo(Value.Null, message);

    public void Reply(DialectMessage message) => Send(Sender?.Id ?? "", message);

    public void Send(string player, DialectMessage message) => Ask(Host.Request.Send, Given(player), ValueOf(message));

    public void SendAll(DialectMessage message) => Ask(Host.Request.SendAll, ValueOf(message));

    public void SendOthers(DialectMessage message) => Ask(Host.Request.SendOthers, ValueOf(message));

    public Value Encode<T>(T value) => _codecs.Of<T>().ToValue(value);

    public T Decode<T>(Value value) => _codecs.Of<T>().FromValue(value);

    /// <summary>Values are copies, so an author's constructor or property may make a request in its turn.</summary>
    private static Value Ask(Request request, params ReadOnlySpan<Value> values)
    {
        NativeCall call = NativeCall.Current;
        Writer arguments = call.NewRequest();
        foreach (Value value in values) Codecs.Any.Write(arguments, value);
        Reader answer = call.Ask(request, arguments, values.Length);
        return answer.IsAtEnd ? Value.Null : Codecs.Any.Read(answer);
    }

    private static Value Given(string text, [CallerArgumentExpression(nameof(text))] string name = "") =>
        text ?? throw new ArgumentNullException(name);

    private static Value ValueOf(Owner owner) => owner.IsEveryone ? true : (Value)owner.Player;

    private static Value ValueOf(DialectMessage message) =>
        Value.List((long?)message.Module, message.Code, message.Bytes);

    /// <summary>C# passes a lone null as the array itself.</summary>
    private static Value RunSql(string statement, Value?[]? values) =>
        Ask(Host.Request.Sql, Given(statement), Value.List(values ?? [Value.Null]));

    private void PushTo<T>(Value players, T message) =>
        Ask(Host.Request.Push, players, WireName.Of(typeof(T).Name), Encode(message));
}
