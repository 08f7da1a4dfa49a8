using System;
using System.IO;

namespace Parlor.Tests
{
    /// <summary>A temporary folder.</summary>
    internal sealed class Folder : IDisposable
    {
        public string Path { get; } =
            Directory.CreateDirectory(System.IO.Path.GetTempPath() + "parlor-unity-" + Guid.NewGuid()).FullName;

        public void Dispose() => Directory.Delete(Path, true);
    }
}
