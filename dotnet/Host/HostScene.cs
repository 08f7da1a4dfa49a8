using Parlor.Rules;

namespace Parlor.Host;

/// <summary>Collects all that a world shows in a tick, and sends it to the server in one request.</summary>
internal sealed class HostScene : IUntypedScene
{
    private readonly Writer _entries;
    private int _count;

    private HostScene(Writer entries)
    {
        _entries = entries;
    }

    public static void Show(UntypedRules rules, object state, NativeCall call)
    {
        // The operation has no result, so that buffer is free.
        var scene = new HostScene(call.Result);
        rules.Show(state, scene);
        call.Ask(Request.Scene, call.Result, scene._count);
        call.Result.Length = 0;
    }

    public Writer Show(long id, Vec at) => Add(3, id, at);

    public void Look(int seat, Vec from) => Add(2, seat, from);

    private Writer Add(int parts, long number, Vec point)
    {
        _count++;
        return _entries.List(parts).Integer(number).List(2).Integer(point.X).Integer(point.Y);
    }
}
