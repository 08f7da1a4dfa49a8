using System;
using Parlor.Rules;

namespace Parlor.Host;

/// <summary>What the compiler adds to each game's assembly, as the class `ParlorManifest`.</summary>
public interface IManifest
{
    /// <summary>Null if the folder has only handlers.</summary>
    Game? Game { get; }

    /// <summary>The codecs of the game, and also those of its handlers and its test.</summary>
    CodecTable Codecs { get; }

    /// <summary>
    /// Gives the JSON of a type in <see cref="Codecs"/>, with the fields of `Type` in include/parlor/schema.h. For
    /// <see cref="Command"/> and <see cref="RoomEvent"/> that is a variant, or null if the game has none.
    /// </summary>
    string? Describe(Type type);
}
