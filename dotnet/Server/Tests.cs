using System.Collections.Generic;
using Parlor.Rules;

namespace Parlor.Server;

/// <summary>
/// Helps `parlor test` to run a folder's handlers. One class in the folder `Tests` derives from this, or from
/// <see cref="GameTest{TOptions, TState, TView}"/> if there is a game. docs/test-kit.md is the manual.
/// </summary>
public abstract class HandlerTest
{
    /// <summary>What <see cref="IContext.Secret"/> returns, by name. Any other secret is "test-secret".</summary>
    public virtual IReadOnlyDictionary<string, string> Secrets => new OrderedMap<string, string>();

    internal CodecTable? Codecs { get; set; }

    /// <summary>Runs first, as a handler: once for each scratch player, and once for a bot.</summary>
    public virtual void Prepare(IContext context)
    {
    }

    /// <summary>Sets those arguments of a route, an admin route or the enter hook that must not be random.</summary>
    /// <param name="handler">The method's name, as `nameof` gives it.</param>
    /// <param name="arguments">An object of that method's class of arguments, with random fields.</param>
    public virtual void FixArguments(string handler, object arguments)
    {
    }

    /// <summary>Returns a status, with a body or JSON. With null, the reply has the status 0.</summary>
    public virtual HttpReply? Answer(HttpRequest request, RoomRandom random) => null;

    /// <summary>
    /// Returns what a seat's data is worth, by currency. No input or hook may then change the total of that currency in
    /// all wallets and seats.
    /// </summary>
    public virtual IReadOnlyDictionary<string, long> Worth(Value data) => new OrderedMap<string, long>();

    /// <inheritdoc cref="IContext.Encode"/>
    protected Value Encode<T>(T value) => Codecs!.Of<T>().ToValue(value);

    /// <inheritdoc cref="IContext.Decode"/>
    protected T Decode<T>(Value value) => Codecs!.Of<T>().FromValue(value);
}

/// <summary>Helps `parlor test` to play a game. Its type arguments are those of the game's rules.</summary>
public abstract class GameTest<TOptions, TState, TView> : HandlerTest
    where TOptions : class, new()
    where TState : class, new()
    where TView : class, new()
{
    /// <summary>The options of the test's rooms.</summary>
    public virtual TOptions Options => new();

    /// <summary>Returns a command that this seat might try, legal or not. By default, commands are random.</summary>
    public virtual Command? Propose(TView view, int seat, RoomRandom random) => null;

    /// <summary>
    /// Changes all that this seat, or a watcher if it is null, must not know. If its view changes too, a secret has
    /// leaked.
    /// </summary>
    public virtual void Reshuffle(TState state, int? seat, RoomRandom random)
    {
    }
}

/// <summary>The same for a tick game or a world.</summary>
public abstract class TickTest<TOptions, TState, TView, TControl> : GameTest<TOptions, TState, TView>
    where TOptions : class, new()
    where TState : class, new()
    where TView : class, new()
    where TControl : struct
{
    /// <summary>Returns a control that this seat might send. By default, controls are random.</summary>
    public virtual TControl Steer(TView view, int seat, RoomRandom random) => default;
}

/// <summary>Helps `parlor test` to play a frame-sync game. Its type arguments are those of the game's rules.</summary>
public abstract class FrameTest<TOptions, TState, TInput> : HandlerTest
    where TOptions : class, new()
    where TState : class, new()
{
    /// <summary>The options of the test's matches.</summary>
    public virtual TOptions Options => new();

    /// <summary>
    /// Returns an input that this seat might send. `state` is a copy. Half of the inputs are random even so, as a
    /// cheater's may be.
    /// </summary>
    public virtual TInput? Propose(TState state, int seat, RoomRandom random) => default;
}
