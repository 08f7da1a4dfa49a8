namespace Parlor.Server;

/// <summary>A player or a bot is about to take a seat.</summary>
/// <typeparam name="TArgs">What the client sends with its call, or <see cref="Rules.None"/>.</typeparam>
/// <param name="Options">The room's options, which <see cref="IContext.Decode"/> reads.</param>
public sealed record SeatEntry<TArgs>(string Room, int Seat, Value Options, TArgs Args);

/// <summary>A player or a bot has left a seat, or has not got it after all.</summary>
/// <param name="Reason">docs/seat-data.md lists the reasons.</param>
/// <param name="Data">The seat's data, as it was last stored.</param>
public sealed record SeatExit<TData>(string Room, int Seat, string Reason, TData Data);
