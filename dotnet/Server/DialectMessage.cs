using System.Text;

namespace Parlor.Server;

/// <summary>A message from or to a tutorial's client.</summary>
public sealed class DialectMessage(int code, byte[] bytes)
{
    public DialectMessage(int code, string text = "") : this(code, Encoding.UTF8.GetBytes(text))
    {
    }

    /// <summary>Only the `arpg` dialect has modules.</summary>
    public int? Module { get; set; }

    public int Code => code;

    /// <summary>The body. In `unet` it need not be text.</summary>
    public byte[] Bytes => bytes;

    public string Text => Encoding.UTF8.GetString(bytes);
}
