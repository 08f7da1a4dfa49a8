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

        public override string Message => Path == null ? base.Message : Path + ": " + base.Message;

        /// <summary>Where in a value the fault is, or null.</summary>
        internal string Path { get; set; }

        internal static ParlorException BadValue(string message) => new ParlorException("bad_value", message);

        internal static ParlorException BadArgument(string message) => new ParlorException("bad_argument", message);
    }
}
