using System;

namespace Parlor.Server;

/// <summary>Marks a static method in the folder `Server` that the server calls. docs/routes.md is the manual.</summary>
public abstract class HandlerAttribute : Attribute
{
    private protected HandlerAttribute()
    {
    }
}

/// <summary>
/// A call that a signed-in client can make: `Result Name(IContext context, Args args)`. It may return void, and may
/// leave out `args`. Its name is the folder's, a dot, and the method's in snake_case.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class RouteAttribute : HandlerAttribute;

/// <summary>The same as a <see cref="RouteAttribute"/>, but only the admin API can call it.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class AdminRouteAttribute : HandlerAttribute;

/// <summary>`void Name(IContext context)` runs on a schedule, for no player. Set one of the two properties.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class JobAttribute : HandlerAttribute
{
    /// <summary>The minute, hour, day, month and weekday, in UTC.</summary>
    public string Cron { get; set; } = "";

    public long EveryMs { get; set; }
}

/// <summary>
/// `Data Name(IContext context, SeatEntry&lt;Args&gt; entry)` runs before a player or a bot takes a seat. It returns
/// the seat's data, or void.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class OnEnterAttribute : HandlerAttribute;

/// <summary>`void Name(IContext context, SeatExit&lt;Data&gt; exit)` takes effect once when a stay ends.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class OnExitAttribute : HandlerAttribute;

/// <summary>`void Name(IContext context, MatchSummary match)` takes effect once for each match.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class OnResultAttribute : HandlerAttribute;

/// <summary>`void Name(IContext context, HttpReply reply)` gets the reply to a request that names it.</summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class OnReplyAttribute : HandlerAttribute;

/// <summary>`void Name(IContext context, DialectMessage message)` takes messages of a tutorial's client.</summary>
[AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
public sealed class OnMessageAttribute : HandlerAttribute
{
    /// <summary>Takes the codes that nobody else does.</summary>
    public OnMessageAttribute(string dialect) => Dialect = dialect;

    /// <summary>Takes one code, even one that Parlor would handle itself.</summary>
    public OnMessageAttribute(string dialect, int code) : this(dialect) => Code = code;

    /// <summary>In `arpg`, a code is within a module.</summary>
    public OnMessageAttribute(string dialect, int module, int code) : this(dialect, code) => Module = module;

    public string Dialect { get; }

    public int? Module { get; }

    public int? Code { get; }

    /// <summary>Parlor then handles no message of the dialect itself.</summary>
    public bool FramingAlone { get; set; }
}

/// <summary>
/// `string[] Name()` returns the statements that make and change your tables. Each runs once in a database's life, in
/// this order.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
public sealed class TablesAttribute : HandlerAttribute;
