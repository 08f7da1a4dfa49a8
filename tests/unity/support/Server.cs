using System;
using System.Diagnostics;
using System.IO;
using System.Net;
using System.Threading;
using Newtonsoft.Json.Linq;

namespace Parlor.Tests
{
    /// <summary>The real binary, with a folder of its own.</summary>
    internal sealed class Server : IDisposable
    {
        private readonly string _folder = Path.Combine(Path.GetTempPath(), "parlor-unity-" + Guid.NewGuid());
        private readonly ProcessStartInfo _command;
        private Process _process;
        private JToken _ports;

        /// <summary>`wrapper` is a command that becomes the server, such as "unshare --net".</summary>
        public Server(string flags, string wrapper = "")
        {
            string binary = Path.GetFullPath(Environment.GetEnvironmentVariable("PARLOR") ?? "build/release/parlor");
            string arguments = $"{wrapper} \"{binary}\" serve --threads 2 --ready-file ready.json {flags}";
            _command = new ProcessStartInfo("env", arguments)
            {
                WorkingDirectory = Directory.CreateDirectory(_folder).FullName,
                UseShellExecute = false,
                RedirectStandardOutput = true,
            };
            Start();
        }

        public int ProcessId => _process.Id;

        public int Port(string name) => (int)_ports[name];

        /// <summary>Reaches it wherever it listens now, since a restart may pick other ports.</summary>
        public ITransport Connect() => new TcpTransport("127.0.0.1", Port("tcp"));

        public void Admin(string operation, Value args)
        {
            string secret = File.ReadAllText(Path.Combine(_folder, "parlor-data", "admin-secret")).Trim();
            using (var http = new WebClient { Proxy = null })
            {
                http.Headers.Add("Authorization", "Bearer " + secret);
                http.UploadString($"http://127.0.0.1:{Port("admin")}/api/{operation}", args.ToString());
            }
        }

        /// <summary>As `kill -9` does.</summary>
        public void Crash()
        {
            if (!_process.HasExited) _process.Kill();
            _process.WaitForExit();
        }

        public void Start()
        {
            string ready = Path.Combine(_folder, "ready.json");
            File.Delete(ready);
            _process = Process.Start(_command);
            StreamReader log = _process.StandardOutput;
            new Thread(() => log.BaseStream.CopyTo(Stream.Null)) { IsBackground = true }.Start();
            while (!File.Exists(ready))
            {
                if (_process.WaitForExit(5)) throw new InvalidOperationException("the server ended as it started");
            }
            _ports = JObject.Parse(File.ReadAllText(ready))["ports"];
        }

        public void Dispose()
        {
            Crash();
            Directory.Delete(_folder, true);
        }
    }
}
