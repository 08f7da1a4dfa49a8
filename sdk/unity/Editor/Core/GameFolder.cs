using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Parlor.Editor
{
    /// <summary>A folder with one game, or with one module of routes.</summary>
    internal sealed class GameFolder
    {
        // The server takes 256 source files, so a larger folder is no game.
        private const int MaxWatched = 512;

        private GameFolder(string folder, bool isLua, bool hasRules)
        {
            Folder = folder;
            IsLua = isLua;
            HasRules = hasRules;
        }

        public string Folder { get; }

        public string Name => Path.GetFileName(Folder);

        public bool IsLua { get; }

        /// <summary>False if it has only routes.</summary>
        public bool HasRules { get; }

        /// <summary>Judges a folder as `parlor serve --games` does. Null if it has no game.</summary>
        public static GameFolder At(string folder)
        {
            string[] files = Files.In(folder);
            bool hasLuaRules = files.Any(file => Files.IsNamed(file, "game.lua"));
            if (hasLuaRules || files.Any(file => Files.IsNamed(file, "routes.lua")))
            {
                return new GameFolder(folder, true, hasLuaRules);
            }
            if (HasCSharp(folder, @"\b(Game|Turn|Tick|World|Frame)Rules ?<"))
            {
                return new GameFolder(folder, false, true);
            }
            bool hasRoutes = Files.FoldersIn(folder)
                .Any(each => Files.IsNamed(each, "Server", "Server~") && HasCSharp(each, @"\bParlor\.Server\b"));
            return hasRoutes ? new GameFolder(folder, false, false) : null;
        }

        /// <summary>It changes whenever a source file does.</summary>
        public string Stamp()
        {
            var sources = new List<string>();
            var folders = new List<string> { Folder };
            for (int index = 0; index < Math.Min(folders.Count, MaxWatched) && sources.Count < MaxWatched; index++)
            {
                sources.AddRange(Files.In(folders[index], IsLua ? "*.lua" : "*.cs"));
                folders.AddRange(
                    Files.FoldersIn(folders[index]).Where(each => !Files.IsNamed(each, "Generated", "bin", "obj")));
            }
            return string.Concat(sources.Take(MaxWatched).Select(Files.StampOf));
        }

        private static bool HasCSharp(string folder, string pattern) =>
            Files.In(folder, "*.cs").Any(file => Regex.IsMatch(Files.TextOf(file), pattern));
    }
}
