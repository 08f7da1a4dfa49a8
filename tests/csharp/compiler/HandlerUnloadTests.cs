using System;
using System.Runtime.CompilerServices;
using Parlor.Host;

namespace Parlor.Tests.Compiler;

public static class HandlerUnloadTests
{
    private const string Hook = """
        using Parlor.Server;
        public static class Hooks {
            public sealed class Stack { public int Chips; }
            [OnEnter] static Stack Enter(IContext context, SeatEntry<Stack> entry) => entry.Args;
        }
        """;

    public static void ReflectionDoesNotKeepAnAssemblyLoaded()
    {
        WeakReference assembly = RunHandlerAndUnload();
        for (int collections = 0; assembly.IsAlive && collections < 100; collections++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Expect.True(!assembly.IsAlive, "the assembly is unloaded");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference RunHandlerAndUnload()
    {
        CompiledGame compiled = Sources.Compile(("Server/Hooks.cs", Hook));
        Sources.ExpectNoErrors(compiled);
        using var game = new LoadedGame(compiled.Assembly!);

        // Reflection generates code for a method that it calls more than once.
        for (int chips = 0; chips < 10; chips++)
        {
            Writer entry = new Writer().Text("room").Integer(0).Null().Map(1).Text("chips").Integer(chips);
            var result = new Writer();
            game.Handlers[0].Run(null!, entry.ToReader(), result);
            Expect.Equal(chips, Codecs.Any.Read(result.ToReader())["chips"].AsInt());
        }
        return new WeakReference(game.Assembly);
    }
}
