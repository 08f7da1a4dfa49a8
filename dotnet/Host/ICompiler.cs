using System.Collections.Generic;

namespace Parlor.Host;

/// <summary>The compiler is an assembly of its own, because it needs the SDK and a built game does not.</summary>
public interface ICompiler
{
    CompiledGame Compile(GameSources sources);
}

/// <param name="Name">The path within the game's folder, with forward slashes.</param>
/// <param name="Text">It has no byte-order mark, and its lines end in LF.</param>
public sealed record SourceFile(string Name, string Text);

/// <param name="Name">The game's name, which is also the module of its routes.</param>
/// <param name="Folder">The folder as the user named it. Messages put it before each file's name.</param>
/// <param name="Files">The shared files, and those under Server and Tests.</param>
/// <param name="IsForDebugger">The code is not optimized, and its symbols have the files' full paths.</param>
public sealed record GameSources(string Name, string Folder, IReadOnlyList<SourceFile> Files, bool IsForDebugger);

/// <param name="Assembly">It has its symbols embedded. It is null if there are errors.</param>
/// <param name="ClientCode">The generated file that Unity needs. It is empty if the folder has no game.</param>
/// <param name="Errors">Each is one line in the compiler's form: `Folder/File.cs(3,9): error CS0103: ...`</param>
/// <param name="Warnings">They have the same form.</param>
public sealed record CompiledGame(
    byte[]? Assembly, string ClientCode, IReadOnlyList<string> Errors, IReadOnlyList<string> Warnings);
