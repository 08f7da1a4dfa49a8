using System;
using Microsoft.CodeAnalysis;

namespace Parlor.Compiler.Generator;

/// <summary>The part of a game's folder that a file is in. Unity compiles only what is shared.</summary>
internal sealed class FolderPart
{
    public static readonly FolderPart Shared = new();
    public static readonly FolderPart Server = new();
    public static readonly FolderPart Tests = new();

    private FolderPart()
    {
    }

    /// <summary>The tree's path must be relative to the game's folder.</summary>
    public static FolderPart Of(SyntaxTree tree)
    {
        int slash = tree.FilePath.IndexOf('/');
        string folder = slash < 0 ? "" : tree.FilePath[..slash].TrimEnd('~');
        if (folder.Equals("Server", StringComparison.OrdinalIgnoreCase)) return Server;
        return folder.Equals("Tests", StringComparison.OrdinalIgnoreCase) ? Tests : Shared;
    }
}
