using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using Parlor.Rules;
using Parlor.Server;

namespace Parlor.Host;

/// <summary>The author's test class. The compiler has checked that it fits the game.</summary>
internal sealed class HostedTest
{
    private readonly LoadedGame _game;
    private readonly HandlerTest _test;

    // The overrides, by name. Reflection calls those that have the game's types, which are not known here.
    private readonly Dictionary<string, MethodInfo> _overrides;

    public HostedTest(LoadedGame game)
    {
        _game = game;
        Type? type = game.Assembly.GetTypes()
            .SingleOrDefault(one => !one.IsAbstract && one.IsSubclassOf(typeof(HandlerTest)));
        _test = type == null ? new DefaultTest() : (HandlerTest)Activator.CreateInstance(type, nonPublic: true)!;
        _test.Codecs = Table;
        _overrides = _test.GetType().GetMethods()
            .Where(method => method.Module.Assembly == game.Assembly)
            .Where(method => method.GetBaseDefinition().Module == typeof(HandlerTest).Module)
            .ToDictionary(method => method.Name);
    }

    private CodecTable Table => _game.Manifest.Codecs;

    public void Run(Operation operation, NativeCall call)
    {
        Reader arguments = call.Arguments;
        Writer result = call.Result;
        switch (operation)
        {
            case Operation.TestOutline:
                result.Map(2).Text("overrides").List(_overrides.Count);
                foreach (string name in _overrides.Keys) result.Text(name);
                Codecs.Map(Codecs.Text).Write(result.Text("secrets"), _test.Secrets.ToDictionary());
                break;
            case Operation.TestOptions:
                Type options = _game.Frames?.Rules.OptionsType ?? _game.Rules.Types.Options;
                Table.Write(result, Invoke("get_Options"), options);
                break;
            case Operation.Propose: Table.Write(result, Choose("Propose", arguments), typeof(Command)); break;
            case Operation.ChooseControl:
                Table.Write(result, Choose("Steer", arguments), _game.Rules.Types.Control);
                break;
            case Operation.ProposeInput:
                HostedFrameRules frames = _game.Frames!;
                object copy = frames.Restore(arguments).State;
                object? input = Invoke("Propose", copy, arguments.ReadInt(), HostRandom.Instance);
                Table.Write(result, input, frames.Rules.InputType);
                break;
            case Operation.Reshuffle:
                object state = _game.ReadState(arguments);
                Invoke("Reshuffle", state, Codecs.OptionalInt.Read(arguments), HostRandom.Instance);
                _game.WriteState(result, state);
                break;
            case Operation.Prepare: _test.Prepare(new HostContext(Table, arguments)); break;
            case Operation.FixArguments:
                Handler handler = _game.Handlers[arguments.ReadInt()];
                object sampled = handler.ReadSample(arguments);
                _test.FixArguments(handler.Name, sampled);
                handler.WriteArguments(result, sampled);
                break;
            case Operation.Answer: Answer(HttpValues.ToRequest(Codecs.Any.Read(arguments)), result); break;
            case Operation.Worth:
                Codecs.Map(Codecs.Long).Write(result, _test.Worth(Codecs.Any.Read(arguments)).ToDictionary());
                break;
            default: throw new ArgumentOutOfRangeException(nameof(operation));
        }
    }

    private object Choose(string method, Reader arguments) =>
        Invoke(method, Table.Read(arguments, _game.Rules.Types.View), arguments.ReadInt(), HostRandom.Instance)!;

    private object? Invoke(string name, params object?[] arguments)
    {
        MethodInfo method = _overrides[name];
        object? returned = method.Invoke(_test, BindingFlags.DoNotWrapExceptions, null, arguments, null);
        if (returned != null || method.ReturnType == typeof(void)) return returned;
        throw new InvalidOperationException(name + " returned null");
    }

    private void Answer(HttpRequest request, Writer result)
    {
        if (_test.Answer(request, HostRandom.Instance) is not { } reply) return;
        if (reply.Status is < 200 or > 599) throw new InvalidOperationException("a status is from 200 to 599");
        result.Map(2).Text("status").Integer(reply.Status);
        result.Text("body").Text(reply.Json is { IsNull: false } json ? json.ToString() : reply.Body ?? "");
    }

    private sealed class DefaultTest : HandlerTest;
}
