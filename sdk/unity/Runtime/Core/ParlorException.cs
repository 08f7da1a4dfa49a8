using System;

namespace Parlor
{
    /// <summary>A refusal, from the server or from the client itself. Branch on the code.</summary>
    public sealed class ParlorException : Exception
    {
        public ParlorException(string code, string message) : base(message)
        {
            Code = code;
        }

        public string Code { get; }

        internal static ParlorException BadValue(string message) => new ParlorException("bad_value", message);

        internal static ParlorException BadArgument(string message) => new ParlorException("bad_argument", message);
    }
}
