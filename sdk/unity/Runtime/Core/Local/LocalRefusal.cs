using System;
using Parlor.Rules;

namespace Parlor.Local
{
    /// <summary>
    /// Refuses an input before anything has changed. No game can throw one, so any other exception is a game's failure.
    /// </summary>
    internal sealed class LocalRefusal : Exception
    {
        public LocalRefusal(string code, string message) : base(message)
        {
            Code = code;
        }

        public LocalRefusal(Refusal refusal) : this(refusal.Code, refusal.Message)
        {
        }

        public string Code { get; }

        public static LocalRefusal BadArgument(string message) => new LocalRefusal("bad_argument", message);

        public static LocalRefusal NoSuchPlayer() =>
            new LocalRefusal("no_such_player", "that player is not in this room");

        public static LocalRefusal NotSeated() => new LocalRefusal("not_seated", "watchers cannot do that");

        public static LocalRefusal AlreadyInRoom() => new LocalRefusal("already_in_room", "leave your room first");
    }
}
