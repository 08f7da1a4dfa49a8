using System;
using System.Globalization;

namespace Parlor
{
    /// <summary>The game's own code has made a value that cannot be sent.</summary>
    internal sealed class UnsendableException : InvalidOperationException
    {
        /// <summary>The problem follows the path, as in "is null".</summary>
        public UnsendableException(string problem) : base(problem)
        {
        }

        public override string Message => (Path ?? "the value") + " " + base.Message;

        public string Path { get; set; }
    }

    /// <summary>
    /// Tells an exception where in a value it arose. These are for exception filters, and always return false. To
    /// catch and throw again at each level would take much time and much of the stack.
    /// </summary>
    internal static class FieldPath
    {
        public static bool Prepend(Exception error, string step)
        {
            if (error is ParlorException refusal) refusal.Path = Join(step, refusal.Path);
            if (error is UnsendableException fault) fault.Path = Join(step, fault.Path);
            return false;
        }

        public static bool PrependIndex<T>(Exception error, T index) =>
            Prepend(error, "[" + Convert.ToString(index, CultureInfo.InvariantCulture) + "]");

        private static string Join(string step, string rest)
        {
            if (step == null || rest == null) return step ?? rest;
            return rest[0] == '[' ? step + rest : step + "." + rest;
        }
    }
}
