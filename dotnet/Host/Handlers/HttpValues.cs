using System.Linq;
using System.Text;
using Parlor.Server;

namespace Parlor.Host;

/// <summary>Requests and replies, as src/script/csharp/http_values.cpp writes and reads them.</summary>
internal static class HttpValues
{
    public static Value Of(HttpRequest request) => new()
    {
        { "url", request.Url ?? "" },
        { "method", request.Method ?? "" },
        { "headers", Value.List(request.Headers.Select(header => Header(header.Key, header.Value)).ToArray()) },
        { "body", request.Body ?? "" },
        { "json", request.Json },
        { "on_reply", WireName.Of(request.OnReply ?? "") },
        { "data", request.Data },
    };

    /// <summary>Its <see cref="HttpRequest.OnReply"/> is in snake_case.</summary>
    public static HttpRequest ToRequest(Value given)
    {
        var request = new HttpRequest
        {
            Url = given["url"].AsText(),
            Method = given["method"].AsText(),
            Body = given["body"].AsText(),
            Json = given["json"].IsNull ? null : given["json"],
            OnReply = NullIfEmpty(given["on_reply"].AsText()),
            Data = given["data"],
        };
        foreach (Value header in given["headers"].AsList())
        {
            request.Headers[header["name"].AsText()] = header["value"].AsText();
        }
        return request;
    }

    public static HttpReply ToReply(Value given) => new()
    {
        Status = given["status"].AsInt(),
        Error = NullIfEmpty(given["error"].AsText()),
        Body = Encoding.UTF8.GetString(given["body"].AsBytes()),
        Json = given["json"],
        Data = given["data"],
    };

    private static Value Header(string name, string? value) => new() { { "name", name }, { "value", value ?? "" } };

    private static string? NullIfEmpty(string text) => text == "" ? null : text;
}
