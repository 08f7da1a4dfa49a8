using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor.Server;

/// <summary>
/// A handler's only way to the world. It is valid until the handler returns. A <see cref="RefusedException"/>, or any
/// other exception, undoes all that the handler has done.
/// </summary>
public interface IContext
{
    /// <summary>The player for whom the handler runs. It is null if there is none, as in a job.</summary>
    Sender? Sender { get; }

    /// <summary>Milliseconds since 1970, in UTC.</summary>
    long Now { get; }

    RoomRandom Random { get; }

    /// <summary>Returns a stored record, or the type's default if there is none.</summary>
    T? Load<T>(string key, Owner owner = default);

    void Store<T>(string key, T value, Owner owner = default);

    void Erase(string key, Owner owner = default);

    /// <summary>
    /// Returns the new balance. If that would be below zero, it changes nothing and returns null. Without a reason, the
    /// ledger has the handler's name.
    /// </summary>
    long? AddToWallet(string currency, long amount, string? reason = null, Owner owner = default);

    long Balance(string currency, Owner owner = default);

    /// <summary>The request is sent after the commit, and again until it is answered.</summary>
    void Request(HttpRequest request);

    /// <summary>Returns the setting secrets.NAME.</summary>
    string Secret(string name);

    /// <summary>SQL on your own tables, with a `?` for each value. A column is named in snake_case.</summary>
    List<TRow> Select<TRow>(string statement, params Value?[] values);

    /// <summary>Returns how many rows the statement has matched.</summary>
    long Execute(string statement, params Value?[] values);

    /// <summary>Sends the push `message`, if the player is signed in. Its name is the class's, in snake_case.</summary>
    void Push<T>(string player, T message);

    void Push<T>(IEnumerable<string> players, T message);

    void PushAll<T>(T message);

    /// <summary>This and the next three reach the clients of the dialect whose message is being handled.</summary>
    void Reply(DialectMessage message);

    void Send(string player, DialectMessage message);

    void SendAll(DialectMessage message);

    void SendOthers(DialectMessage message);

    /// <summary>Turns an object of yours into untyped data, such as a request's JSON.</summary>
    Value Encode<T>(T value);

    /// <summary>Reads untyped data, such as a room's options. A field that it lacks keeps its initial value.</summary>
    T Decode<T>(Value value);
}

/// <param name="Guest">A guest may have any name, even that of an account.</param>
/// <param name="Bot">A bot keeps no records, and its wallet is that of <see cref="Owner.Everyone"/>.</param>
public sealed record Sender(string Id, string Name, bool Guest, bool Bot);
