using Parlor.Rules;

namespace Parlor.Server;

/// <summary>A request to another server. docs/backend.md is the manual.</summary>
public sealed class HttpRequest
{
    /// <summary>Its origin must be in the setting `http.outbound`.</summary>
    public string Url { get; set; } = "";

    public string Method { get; set; } = "POST";

    public OrderedMap<string, string> Headers { get; } = new();

    public string Body { get; set; } = "";

    /// <summary>This is sent as JSON, in place of <see cref="Body"/>.</summary>
    public Value? Json { get; set; }

    /// <summary>The name of the method with <see cref="OnReplyAttribute"/> that gets the reply. Use `nameof`.</summary>
    public string? OnReply { get; set; }

    /// <summary>This is kept for that method, and is not sent.</summary>
    public Value Data { get; set; } = Value.Null;
}

public sealed class HttpReply
{
    /// <summary>It is 0 if no whole reply came.</summary>
    public int Status { get; set; }

    /// <summary>Why no whole reply came. It is null if one did.</summary>
    public string? Error { get; set; }

    public string Body { get; set; } = "";

    /// <summary>The body as a value, or <see cref="Value.Null"/> if it is not JSON.</summary>
    public Value Json { get; set; } = Value.Null;

    /// <summary>The request's <see cref="HttpRequest.Data"/>.</summary>
    public Value Data { get; set; } = Value.Null;
}
