using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Text.RegularExpressions;
using System.Threading;

namespace Parlor.Tests
{
    /// <summary>One test's servers and clients. Waiting polls all the clients, as a game's frames would.</summary>
    internal abstract class Fixture : IDisposable
    {
        public const string NoOwnNetwork = "needs a network namespace of its own";

        private const int PatienceMs = 60000;

        private readonly Stack<IDisposable> _owned = new Stack<IDisposable>();
        private readonly Folder _guests;

        protected Fixture()
        {
            _guests = Own(new Folder());
        }

        protected List<Client> Polled { get; } = new List<Client>();

        /// <summary>What reached `OnError`. A test that expects some must clear it.</summary>
        protected virtual List<Exception> Errors { get; } = new List<Exception>();

        public void ExpectNoStrayErrors()
        {
            if (Errors.Count > 0) throw new AggregateException(Errors);
        }

        public virtual void Dispose()
        {
            while (_owned.Count > 0) _owned.Pop().Dispose();
        }

        protected static void Expect(bool condition, string what = "the condition")
        {
            if (!condition) throw new InvalidOperationException("expected " + what);
        }

        protected static void Equal<T>(T actual, T expected) =>
            Expect(EqualityComparer<T>.Default.Equals(actual, expected), $"{expected}, but got {actual}");

        protected static void Matches(string text, string pattern) =>
            Expect(Regex.IsMatch(text ?? "", pattern, RegexOptions.Singleline), $"{pattern} in: {text}");

        protected static void Sequence<T>(IEnumerable<T> actual, params T[] expected) =>
            Equal(string.Join(" | ", actual), string.Join(" | ", expected));

        protected static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T error)
            {
                return error;
            }
            throw new InvalidOperationException("expected " + typeof(T).Name);
        }

        protected static byte[] FromHex(string hex)
        {
            string digits = hex.Replace(" ", "");
            return Enumerable.Range(0, digits.Length / 2)
                .Select(index => Convert.ToByte(digits.Substring(2 * index, 2), 16))
                .ToArray();
        }

        protected static void NeedOwnNetwork()
        {
            if (Environment.GetEnvironmentVariable("PARLOR_OWN_NETWORK") != "1")
            {
                throw new NotSupportedException(NoOwnNetwork);
            }
        }

        protected T Own<T>(T owned) where T : IDisposable
        {
            _owned.Push(owned);
            return owned;
        }

        /// <summary>Each setting is "key=value".</summary>
        protected Server Serve(params string[] settings) =>
            Own(new Server("--any-ports " + string.Concat(settings.Select(setting => $" --set {setting}"))));

        protected Client Connect(Func<ITransport> connect, ClientOptions options = null) =>
            Connect(new[] { connect }, options);

        protected Client Connect(IEnumerable<Func<ITransport>> nodes, ClientOptions options = null)
        {
            options = options ?? new ClientOptions();
            options.OnError = Errors.Add;
            options.Guests = options.Guests ?? new FileGuestStore(_guests.Path);
            Client client = Own(new Client(nodes, options));
            Polled.Add(client);
            return client;
        }

        protected Client Guest(Func<ITransport> connect, string name = "Ada", ClientOptions options = null)
        {
            Client client = Connect(connect, options);
            Await(client.Auth.Guest(name));
            return client;
        }

        protected void StartMatch(Game game, params Client[] players)
        {
            string room = Await(players[0].Rooms.Create(game)).Room;
            foreach (Client player in players.Skip(1)) Await(player.Rooms.Join(room));
            foreach (Client player in players) Await(player.Rooms.Ready());
            Until(() => players.All(player => player.Room.Phase == Phase.Playing));
        }

        protected virtual void Frame()
        {
            foreach (Client client in Polled.ToList()) client.Poll();
        }

        protected void Until(Func<bool> condition)
        {
            for (var waited = Stopwatch.StartNew(); !condition(); Thread.Sleep(2))
            {
                if (waited.ElapsedMilliseconds > PatienceMs)
                {
                    ExpectNoStrayErrors();
                    throw new TimeoutException(string.Join(", ", Polled.Select(client => client.Status)));
                }
                Frame();
            }
        }

        protected void UntilOnline(Client client) => Until(() => client.Status.State == LinkState.Online);

        protected T Await<T>(Call<T> call)
        {
            call.Then(null, _ => { });
            Until(() => call.IsDone);
            return call.Result;
        }

        protected string RefusalOf<T>(Call<T> call) => Throws<ParlorException>(() => Await(call)).Code;

        /// <summary>Takes the one error that has reached `OnError`, and gives its code.</summary>
        protected string TakeReported()
        {
            string code = ((ParlorException)Errors.Single()).Code;
            Errors.Clear();
            return code;
        }

        protected static List<T> Heard<T>(Topic<T> topic)
        {
            var heard = new List<T>();
            topic.Subscribe(heard.Add);
            return heard;
        }
    }
}
