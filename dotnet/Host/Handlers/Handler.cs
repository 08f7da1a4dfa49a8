using System;
using System.Linq;
using System.Reflection;
using Parlor.Rules;
using Parlor.Server;

namespace Parlor.Host;

/// <summary>One attribute on one of the author's methods. The compiler has checked the method's signature.</summary>
internal sealed class Handler
{
    private static readonly Codec<MatchSummary> SummaryCodec = Codecs.Class(() => new MatchSummary());

    private readonly IManifest _manifest;
    private readonly MethodInfo _method;
    private readonly HandlerAttribute _attribute;

    // The type of the parameter after the context, and the author's own type in that. Either may be missing.
    private readonly Type? _parameter;
    private readonly Type? _given;

    public Handler(IManifest manifest, MethodInfo method, HandlerAttribute attribute)
    {
        _manifest = manifest;
        _method = method;
        _attribute = attribute;
        _parameter = method.GetParameters().ElementAtOrDefault(1)?.ParameterType;
        _given = attribute switch
        {
            RouteAttribute or AdminRouteAttribute => _parameter,
            OnEnterAttribute or OnExitAttribute => _parameter!.GenericTypeArguments[0],
            _ => null,
        };
    }

    public string Name => _method.Name;

    private Type? Returned => _method.ReturnType == typeof(void) ? null : _method.ReturnType;

    /// <summary>Gives what `ListedHandler` in src/script/csharp/csharp_routes.h reads.</summary>
    public Value Describe()
    {
        var listed = new Value
        {
            { "kind", WireName.Of(_attribute.GetType().Name[..^nameof(Attribute).Length]) },
            { "name", WireName.Of(Name) },
        };
        switch (_attribute)
        {
            case RouteAttribute or AdminRouteAttribute or OnEnterAttribute:
                if (_given != null) listed["args"] = _manifest.Describe(_given);
                if (Returned != null) listed["result"] = _manifest.Describe(Returned);
                break;
            case JobAttribute job:
                listed["cron"] = job.Cron ?? "";
                listed["every_ms"] = job.EveryMs;
                break;
            case OnMessageAttribute message:
                listed["dialect"] = message.Dialect ?? "";
                listed["module"] = (long?)message.Module;
                listed["code"] = (long?)message.Code;
                listed["framing_alone"] = message.FramingAlone;
                break;
            case TablesAttribute:
                var statements = (string?[]?)Invoke([]) ?? throw new InvalidOperationException(Name + " returned null");
                listed["statements"] = Value.List(statements.Select(statement => (Value)(statement ?? "")).ToArray());
                break;
        }
        return listed;
    }

    public void Run(IContext context, Reader given, Writer result)
    {
        object? returned = Invoke(_parameter == null ? [context] : [context, ReadParameter(given)]);
        if (Returned == null) return;
        if (returned == null && _attribute is OnEnterAttribute) return;
        if (returned == null) throw new InvalidOperationException(Name + " returned null");
        _manifest.Codecs.Write(result, returned, Returned);
    }

    /// <summary>Reads what a client has sent, or refuses it.</summary>
    public object ReadArguments(Reader given)
    {
        try
        {
            return _manifest.Codecs.ReadChecked(given, _given!);
        }
        catch (ParlorException error)
        {
            throw new RefusedException("bad_argument", error.Message);
        }
    }

    public object ReadSample(Reader sampled) => _manifest.Codecs.Read(sampled, _given!);

    public void WriteArguments(Writer writer, object arguments) => _manifest.Codecs.Write(writer, arguments, _given!);

    private object? Invoke(object[] arguments) =>
        _method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    private object ReadParameter(Reader given) => _attribute switch
    {
        OnEnterAttribute => Activator.CreateInstance(
            _parameter!, given.ReadText(), given.ReadInt(), Codecs.Any.Read(given), ReadArguments(given))!,
        OnExitAttribute => Activator.CreateInstance(
            _parameter!, given.ReadText(), given.ReadInt(), given.ReadText(), ReadSeatData(given))!,
        OnResultAttribute => SummaryCodec.Read(given),
        OnReplyAttribute => HttpValues.ToReply(Codecs.Any.Read(given)),
        OnMessageAttribute => ReadMessage(given),
        _ => ReadArguments(given),
    };

    /// <summary>A seat that has no data gives a new object, as it does in the rules.</summary>
    private object ReadSeatData(Reader given)
    {
        bool isNew = _given != typeof(Value) && given.TryNull();
        return _manifest.Codecs.Read(isNew ? new Writer().Map(0).ToReader() : given, _given!);
    }

    private static DialectMessage ReadMessage(Reader given)
    {
        int? module = Codecs.OptionalInt.Read(given);
        return new DialectMessage(given.ReadInt(), given.ReadBytes()) { Module = module };
    }
}
