using System;

namespace Parlor.Server;

/// <summary>Who has a record or a wallet: a player's id, <see cref="Everyone"/>, or by default the sender.</summary>
public readonly struct Owner
{
    private Owner(string? player, bool isEveryone)
    {
        Player = player;
        IsEveryone = isEveryone;
    }

    /// <summary>The owner of shared records, and of the house's wallet.</summary>
    public static Owner Everyone => new(null, isEveryone: true);

    internal string? Player { get; }

    internal bool IsEveryone { get; }

    /// <summary>Null is an error, so that an id that is missing does not turn into the sender's.</summary>
    public static implicit operator Owner(string player) =>
        new(player ?? throw new ArgumentNullException(nameof(player)), isEveryone: false);
}
