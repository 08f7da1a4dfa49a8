using System;

namespace Parlor.Rules
{
    /// <summary>What a player can do. Each class that derives from this is one command of the game.</summary>
    public abstract class Command
    {
    }

    /// <summary>What a room can announce. Each class that derives from this is one event of the game.</summary>
    public abstract class RoomEvent
    {
    }

    /// <summary>Stands in where a game needs no type, as for a game without options.</summary>
    public sealed class None
    {
    }

    /// <summary>Why a command is not allowed.</summary>
    public sealed class Refusal
    {
        /// <summary>The code is for programs, as in "not_your_turn", and the message is for people.</summary>
        public Refusal(string code, string message = null)
        {
            if (string.IsNullOrEmpty(code)) throw new ArgumentException("a refusal needs a code", nameof(code));
            Code = code;
            Message = message ?? code;
        }

        public string Code { get; }

        public string Message { get; }
    }

    /// <summary>Refuses a call to a route, a seat or a new character. What the method has done is undone.</summary>
    public sealed class RefusedException : Exception
    {
        public RefusedException(string code, string message = null) : base(message ?? code)
        {
            Refusal = new Refusal(code, message);
        }

        public Refusal Refusal { get; }
    }
}
