using System;

namespace Parlor.Rules
{
    /// <summary>Takes the place of `Console.WriteLine` and `Debug.Log` in the rules.</summary>
    public static class RulesLog
    {
        /// <summary>Where the lines go. The server and the Unity layer set it.</summary>
        public static Action<string> Output { get; set; } = Console.WriteLine;

        /// <summary>Writes a line to the server's log, or in Unity to the console.</summary>
        public static void Write(string text) => Output(text ?? "");
    }
}
