using System.Collections.Immutable;
using System.Text;
using Microsoft.CodeAnalysis.Text;

namespace Parlor.Compiler.Guards;

/// <summary>
/// A file with its guards. It has the checksum of the author's own file, because a debugger compares that with the
/// file on disk before it sets a breakpoint.
/// </summary>
internal sealed class GuardedText(string text, byte[] sha256)
    : SourceText(ImmutableArray.Create(sha256), SourceHashAlgorithm.Sha256)
{
    public override Encoding Encoding => Encoding.UTF8;

    public override int Length => text.Length;

    public override char this[int position] => text[position];

    public static GuardedText Of(AuthorsFile file, Recursion recursion, byte[] sha256)
    {
        var edits = new Edits();
        new FlowGuards(file, recursion, edits).Add();
        new SizeGuards(file, edits).Add();
        return new GuardedText(edits.ApplyTo(file.Tree.ToString()), sha256);
    }

    public override void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) =>
        text.CopyTo(sourceIndex, destination, destinationIndex, count);
}
