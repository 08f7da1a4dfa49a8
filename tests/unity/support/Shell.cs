using System;
using System.Diagnostics;

namespace Parlor.Tests
{
    internal static class Shell
    {
        /// <summary>Throws if the command fails. It must have no double quote.</summary>
        public static void Run(string command)
        {
            using (Process shell = Process.Start("sh", $"-c \"{command}\""))
            {
                shell.WaitForExit();
                if (shell.ExitCode != 0) throw new InvalidOperationException("this command failed: " + command);
            }
        }

        /// <summary>Runs one program in the network of a server that has its own.</summary>
        public static void RunBeside(Server server, string command) =>
            Run($"nsenter --target {server.ProcessId} --net {command}");
    }
}
