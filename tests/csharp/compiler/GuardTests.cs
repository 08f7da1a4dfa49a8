using System;
using System.Threading;
using Parlor.Host;

namespace Parlor.Tests.Compiler;

public static class GuardTests
{
    private const string Steps = "20 million steps";
    private const string Depth = "nested too deep";
    private const string Memory = "128 MiB of memory";

    public static void AnEndlessLoopIsStopped()
    {
        Stops(Steps, "while (true);");
        Stops(Steps, "for (int i = 0; i >= 0; i *= 2) if (i > 0) break; else continue;");
        Stops(Steps, "do { } while (true);");
        Stops(Steps, "again: goto again;");
        Stops(Steps, "switch (one) { case 1: goto case 2; case 2: goto case 1; }");
        Stops(Steps, "foreach (var (a, b) in Pairs()) { }",
            "static IEnumerable<(int, int)> Pairs() { for (;;) yield return (1, 2); }");
        Stops(Steps, "var all = Enumerable.Range(0, 1000); all.Count(a => all.Any(b => all.Any(c => c < 0)));");
    }

    public static void EndlessRecursionIsStopped()
    {
        Stops(Depth, "Run(one + 1);");
        Stops(Depth, "one = Size;", "static int Size => Size + 1;");
        Stops(Depth, "A(1);", "static int A(int n) => B(n) + 1; static int B(int n) => Math.Abs(A(n));");
        Stops(Depth, "new B().Size();", "class A { public virtual int Size() => 0; }" +
            "class B : A { public override int Size() => ((A)this).Size() + 1; }");
        Stops(Depth, "new A(1);", "struct A { int _n; public A(int n) { _n = new A(n)._n + 1; } }");
        Stops(Depth, "Size = 1;", "static int Size { get => 0; set => Size = value; }");
        Stops(Depth, "one = new Demo()[0];", "int this[int i] { get { return this[i] + 1; } }");
        Stops(Depth, "new Demo();", "Demo() => new Demo();");
        Stops(Depth, "new Demo();", "Demo _next = new();");
        Stops(Depth, "new Demo();", "Demo Next { get; } = new Demo { };");
        Stops(Depth, "new Demo();", "Demo() : this(new Demo()) { } Demo(Demo next) { }");
        Stops(Depth, "var sum = -new Demo();", "public static Demo operator -(Demo a) => -a;");
        Stops(Depth, "one = new Demo();", "public static implicit operator int(Demo a) => a + 1;");
        Stops(Depth, "new Demo().ToString();", "public override string ToString() => \"\" + this;");
        Stops(Depth, "Func<int, int> f = null; f = n => f(n) + 1; f(0);");
        Stops(Depth, "Action f = null; f = delegate { f(); }; f();");
        Stops(Depth, "int F(int n) => F(n) + 1; F(0);");
        Stops(Depth, "All().ToList();", "static IEnumerable<int> All() { foreach (int n in All()) yield return n; }");
        Stops(Depth, "IEnumerable<int> all = new[] { 1 };" +
            "for (int i = 0; i < 100000; i++) all = all.TakeWhile(n => true); all.Sum();");
        Stops(Depth, "IEnumerable<int> all = null;" +
            "for (int i = 0; i < 100000; i++) all = (all ?? new[] { 1 }).TakeWhile(n => true); all.Sum();");
        Stops(Depth, "IEnumerable<int> all = new[] { 1 };" +
            "for (int i = 0; i < 100000; i++) all = (i < 0 ? null : all).TakeWhile(n => true); all.Sum();");
    }

    public static void AHugeAllocationIsStopped()
    {
        Stops(Memory, "var all = new long[one * 2000000000];");
        Stops(Memory, "var all = new byte[2000, 1000 * one, 1000u];");
        Stops(Memory, "var all = new List<(long, long)>(10000000);");
        Stops(Memory, "var all = new List<int[]>(); while (true) all.Add(new[] { 1, 2, 3 });");
        Stops(Memory, "string s = \"ab\"; while (true) s += s;");
        Stops(Memory, "string s = \"ab\"; while (true) s = $\"{s}{s}\";");
        Stops(Memory, "var s = new StringBuilder(\"ab\"); while (true) s.Append(s);");
        Stops(Memory, "var all = new List<int> { 1 }; while (true) all.AddRange(all);");
        Stops(Memory, "var all = new int[1]; Array.Resize(ref all, int.MaxValue / 2);");
        Stops(Memory, "Enumerable.Range(0, int.MaxValue).ToList();");
        Stops(Memory, "Enumerable.Repeat(1L, count: int.MaxValue).Sum();");
        Stops(Memory, "\"\".PadLeft(1000000000);");
        Stops(Memory, "new string('a', 1000000000);");
        Stops("use an array", "Span<int> all = stackalloc int[one * 1000000];");
        Stops(Depth, "while (true) { Span<int> all = stackalloc int[1000 * one]; all[one] = 1; }");
    }

    public static void TheLibrarysLoopsCount()
    {
        Stops(Steps, "var all = Enumerable.Range(0, 100000).ToList(); while (!all.Contains(-1)) { }");
        Stops(Steps, "var all = new List<int>(); while (true) all.Insert(0, 1);");
        Stops(Steps, "var all = new int[100000]; while (true) Array.Clear(all, 0, all.Length);");
        Stops(Steps, "var all = Enumerable.Range(0, 100000).ToOrderedSet(); while (all.Max() > 0) { }");
        Stops(Steps, "var all = Enumerable.Range(0, 100000).ToOrderedMap(n => n); while (all.Keys.Max() > 0) { }");
    }

    public static void TheAuthorCannotCatchALimit()
    {
        Stops(Steps, "while (true) try { while (true) { } } catch (Exception) { }");
        Stops(Steps, "try { while (true) { } } catch when (one > 0) { return; }");
        Stops(Steps, "while (true) try { throw new Exception(); } catch { }");
        Stops(Depth, "try { Run(one); } catch (Exception) { Run(one); }");
        Stops(Depth, "try { Run(one); } finally { Run(one); }");
        Stops(Depth, "if (one > 2000) throw new Exception(); try { Run(one + 1); } catch { throw; }");
        Stops(Depth, "using (new A()) Run(one);", "class A : IDisposable { public void Dispose() => Run(1); }");
    }

    public static void ARerunAndASearchGetMore()
    {
        Action<int> run = Load("for (int i = 0; i < one; i++) { }");
        Expect.Equal(null, Call(run, 19_000_000));
        Expect.Contains(Steps, Call(run, 21_000_000)!.Message);
        Expect.Equal(null, Call(run, 79_000_000, isRerun: true));
        Expect.Contains("80 million", Call(run, 81_000_000, isRerun: true)!.Message);
        Expect.Equal(null, Call(run, 100_000_000, Budget.Search));
    }

    public static void ASearchMayMakeGarbageButNotKeepIt()
    {
        Action<int> run = Load("var all = new List<byte[]>();" +
            "for (int i = 0; i < 200000; i++) { all.Add(new byte[10000]); if (one == 0) all.Clear(); }");
        Expect.Equal(null, Call(run, 0, Budget.Search));
        Expect.Contains("512 MiB", Call(run, 1, Budget.Search)!.Message);
    }

    public static void TheNextCallOnTheThreadStartsAfresh()
    {
        Action<int> run = Load("while (one > 0) { }");
        Guard.Begin(Budget.Rule, false);
        Expect.Throws<LimitException>(() => run(1));
        Expect.Throws<LimitException>(Guard.End);
        Guard.Begin(Budget.Rule, false);
        run(0);
        Guard.End();
    }

    public static void ASmallStackIsEnoughForARerun()
    {
        Expect.Contains(Depth, Call(Load("Run(one + 1);"), 1, isRerun: true)!.Message);
        Expect.Equal(null, Call(Load("if (one > 0) Run(one - 1);"), 2000));
    }

    public static void AnInitializerIsStoppedAsTheGameLoads()
    {
        Action<int> run = Load("", "static readonly int Size = Count(); static int Count() => Count() + 1;");
        Expect.Contains(
            Depth, Expect.Throws<LimitException>(() => Guard.RunInitializers(run.Method.Module.Assembly)).Message);
    }

    public static void GuardedCodeMeansTheSame() =>
        Expect.Equal("3 7 ab 2 6 5 4 True 1", Sources.Load<Func<string>>(Sources.Compile("""
        public class Demo {
            struct Point {
                public int X;
                public Point(int x) { try { } finally { X = x; } }
                public readonly int Twice => Add(X, X);
            }
            readonly int[] _cells = new int[Add(1, 1)];
            readonly Point? _point = new(2);
            readonly int[,] _grid = new int[Add(1, 1), 3];
            ref int First => ref _cells[Add(0, 0)];
            int Never => throw new Exception();
            static int Add(int a, int b) // The arrow is on another line.
                => new[] { a, b }.Sum() /* ; */ ;
            static string Pick(Action act) => "action";
            static string Pick(Func<int> get) => get().ToString();
            public static string Run() {
                var demo = new Demo();
                demo.First = 3;
                int assigned;
                try { } finally { assigned = 7; }
                string a = "a"; string none = null;
                List<string> words = new() { a + "b" + none };
                Func<int, Func<int, int>> curry = x => y => Add(x, y);
                Action fail = () => throw new Exception();
                IEnumerable<int> lazy = demo._cells.Select(n => n);
                for (int i = 0; i < 2; i++) for (int j = 0; j < 2; j++) if (j > 0) goto end;
                end: return $"{demo._cells[0]} {assigned} {words?[0].Replace(a, a),2}" +
                    $" {Pick(() => Add(1, 1))} {demo._grid.Length}" +
                    $" {curry(2)(3)} {demo._point?.Twice} {ReferenceEquals(lazy, lazy)} {lazy.Count(n => n > 0):D}";
            }
        }
        """))());

    private static void Stops(string problem, string statements, string members = "")
    {
        Exception? error = Call(Load(statements, members), 1);
        Expect.True(error is LimitException, $"a limit for {statements}\nbut found: {error}");
        Expect.Contains(problem, error!.Message + " in " + statements);
        Expect.Contains("in Demo.cs:line 3", error.StackTrace!);
    }

    private static Action<int> Load(string statements, string members = "") => Sources.Load<Action<int>>(
        Sources.Compile($"public class Demo {{\n {members} public static void Run(int one) {{ {statements} }}\n}}"));

    /// <summary>It runs on a stack of Windows' default size.</summary>
    private static Exception? Call(Action<int> run, int argument, Budget budget = Budget.Rule, bool isRerun = false)
    {
        Exception? failure = null;
        var thread = new Thread(() => failure = Caught(run, argument, budget, isRerun), 1 << 20);
        thread.Start();
        thread.Join();
        return failure;
    }

    private static Exception? Caught(Action<int> run, int argument, Budget budget, bool isRerun)
    {
        try
        {
            Guard.Begin(budget, isRerun);
            try
            {
                run(argument);
            }
            finally
            {
                Guard.End();
            }
            return null;
        }
        catch (Exception error)
        {
            return error;
        }
    }
}
