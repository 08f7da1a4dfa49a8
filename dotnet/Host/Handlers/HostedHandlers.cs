using System;
using System.Linq;
using System.Reflection;
using Parlor.Server;

namespace Parlor.Host;

/// <summary>The handlers of one assembly. The server names each by its place in the list.</summary>
internal sealed class HostedHandlers(Assembly assembly, IManifest manifest)
{
    private const BindingFlags StaticMethods = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    // Reflection promises no order, and a test's seed must give the same playout each time.
    private readonly Handler[] _handlers = assembly.GetTypes()
        .SelectMany(type => type.GetMethods(StaticMethods))
        .OrderBy(method => method.MetadataToken)
        .SelectMany(method => method.GetCustomAttributes<HandlerAttribute>()
            .Select(attribute => new Handler(manifest, method, attribute)))
        .ToArray();

    public Handler this[int index] => _handlers[index];

    public void Run(Operation operation, NativeCall call)
    {
        Reader arguments = call.Arguments;
        switch (operation)
        {
            case Operation.ListHandlers:
                Codecs.Any.Write(call.Result, Value.List(_handlers.Select(handler => handler.Describe()).ToArray()));
                break;
            case Operation.CheckArguments: this[arguments.ReadInt()].ReadArguments(arguments); break;
            case Operation.Handle:
                this[arguments.ReadInt()].Run(new HostContext(manifest.Codecs, arguments), arguments, call.Result);
                break;
            default: throw new ArgumentOutOfRangeException(nameof(operation));
        }
    }
}
