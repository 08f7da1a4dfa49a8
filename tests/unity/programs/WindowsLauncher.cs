using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Net.Sockets;
using System.Threading;
using Parlor.Editor;
using Parlor.Games;
using Parlor.Hosting;

namespace Parlor.Tests
{
    /// <summary>
    /// Runs the package's code for Windows, on .NET under Wine. Its arguments are a step, parlor.exe, an empty folder
    /// and the first of three free ports. A failure is an exception.
    /// </summary>
    internal static class WindowsLauncher
    {
        private static readonly List<LogEntry> Log = new List<LogEntry>();

        private static Action _frame = () => { };

        private static void Main(string[] args)
        {
            Console.SetOut(new StreamWriter(Console.OpenStandardOutput()) { AutoFlush = true }); // It writes UTF-8.
            string program = Path.GetFullPath(args[1]);
            var project = new Project(args[2]) { Downloads = args[2], ProgramFolders = new string[0] };
            int port = int.Parse(args[3]);
            try
            {
                if (args[0] == "start") Start(program, project, port);
                if (args[0] == "edit") Edit(program, project, port);
                if (args[0] == "duel") Duel(program, project, port);
                if (args[0] == "host") Host(program, project, port);
                Console.WriteLine("passed");
            }
            catch (Exception error)
            {
                Console.WriteLine(string.Join("\n", Log.Select(entry => entry.Text)) + "\n" + error);
            }
        }

        private static void Start(string program, Project project, int port)
        {
            // The server repeats an argument that it does not know.
            foreach (string argument in new[] { @"C:\游戏 数据\", "say \"hi\" 😀", @"a\\""b\\", "%PATH% ^& *" })
            {
                Expect(FailureOf(program, argument).Contains($"not expected: {argument}\n"), argument);
            }
            Expect(FailureOf(project.Resolve("none.exe"), "x").StartsWith("cannot run"), "a missing program");

            var listener = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
            listener.Bind(new IPEndPoint(IPAddress.Loopback, port));
            listener.Listen(1);
            var command = new ServerCommand(program, project.Data + "\\");
            command.SetPorts(0, port, 0);
            Expect(LocalPort.Answers(port) && Started(command).Failure.Contains("in use"), "a busy port");
            listener.Dispose();
            Expect(!LocalPort.Answers(port), "a free port");
            using (ServerProcess first = Started(command))
            {
                Expect(first.State == ServerState.Running, first.Failure);
                Expect(Started(command).Failure.Contains("another Parlor server"), "a second server");
            }
        }

        private static void Edit(string program, Project project, int port)
        {
            string rules = project.Resolve("Assets/noughts/game.lua");
            Tool.Run(program, 60, "new", Path.GetDirectoryName(rules), "--lang", "lua");
            Files.Copy(program, project.Resolve($"parlor-{ServerVersion.Check(program)}-windows-x64/parlor.exe"));
            var workspace = new Workspace(project, "", Log.Add);
            workspace.Change(settings => settings.FirstPort = port);
            var options = new ClientOptions { SaveGuest = false };
            var client = new Client(() => new TcpTransport("127.0.0.1", port + 1), options);
            _frame = () =>
            {
                workspace.Poll(isPlaying: true);
                client.Poll();
            };
            Until(() => workspace.Server.IsRunning);
            client.Auth.Guest().Then(_ => client.Rooms.Create("noughts"));
            Until(() => client.Room != null);

            workspace = new Workspace(project, workspace.Detach(), Log.Add);
            workspace.AddBot();
            Until(() => client.Room.Seats.All(seat => seat != null));
            workspace.Server.Kill();
            Until(() => client.Status.State != LinkState.Online);
            Until(() => client.Status.State == LinkState.Online && workspace.Server.IsRunning);
            Until(() => File.Exists(project.Resolve("Assets/Generated/Noughts.cs")));

            File.WriteAllText(rules, "\n\n出错\n");
            Until(() => Log.Any(entry => entry.Script == rules && entry.Line == 3));
            workspace.Dispose();
            Expect(Log.Count(entry => entry.Text == "stopping") == 1, "one clean stop");
        }

        private static void Duel(string program, Project project, int port)
        {
            var command = new ServerCommand(program, project.Data);
            command.SetPorts(0, port, 0);
            var options = new ClientOptions { SaveGuest = false };
            Duelist[] duelists = Array.ConvertAll(
                new[] { "127.0.0.1", "localhost" },
                host => new Duelist(new Client(() => new TcpTransport(host, port), options)));
            foreach (Duelist duelist in duelists)
            {
                duelist.Client.Auth.Guest().Timeout(120000).Then(_ => duelist.Client.Queue.Join(Jungle.Game));
            }
            for (int run = 0; run < 2; run++)
            {
                using (ServerProcess server = Started(command))
                {
                    _frame = () =>
                    {
                        server.Poll();
                        foreach (Duelist duelist in duelists)
                        {
                            duelist.Client.Poll();
                            duelist.Play();
                        }
                    };
                    long before = duelists.Max(duelist => duelist.Acknowledged);
                    Until(() => duelists.All(duelist => duelist.UsesUdp && duelist.Acknowledged > before + 60));
                    server.Kill();
                    Until(() => server.State != ServerState.Running && !duelists.Any(duelist => duelist.UsesUdp));
                }
            }
        }

        // It ends with no clean-up, and the caller waits for the server to end too.
        private static void Host(string program, Project project, int port)
        {
            Tool.Run(program, 300, "new", project.Resolve("Assets/Noughts"), "--lang", "csharp");
            var setup = new Setup(project, new Settings { Program = program });
            ServerCommand command = BundleBuilder.Build(project, setup, Desktop.Windows).Command(project.Data);
            command.SetPorts(port, 0, 0);
            new HostedServer(command, entry => Console.WriteLine(entry.Text), null).Ready.Wait();
            Expect(LocalPort.Answers(port), "a server");
            Console.WriteLine("passed");
            Process.GetCurrentProcess().Kill();
        }

        private static ServerProcess Started(ServerCommand command)
        {
            ServerProcess server = ServerProcess.Start(command, Log.Add);
            _frame = server.Poll;
            Until(() => server.State != ServerState.Starting);
            return server;
        }

        private static string FailureOf(string program, string argument)
        {
            try
            {
                return Tool.Run(program, 60, argument);
            }
            catch (ParlorException error)
            {
                Log.Add(new LogEntry(LogLevel.Info, error.Message));
                return error.Message;
            }
        }

        private static void Until(Func<bool> condition)
        {
            for (var waited = Stopwatch.StartNew(); !condition(); Thread.Sleep(5))
            {
                Expect(waited.Elapsed.TotalSeconds < 60, "the condition in time");
                _frame();
            }
        }

        private static void Expect(bool condition, string what)
        {
            if (!condition) throw new InvalidOperationException("expected " + what);
        }
    }
}
