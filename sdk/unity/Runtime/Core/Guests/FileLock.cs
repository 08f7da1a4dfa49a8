using System;
using System.Collections.Generic;
using System.IO;

namespace Parlor
{
    /// <summary>A lock on a file, which the system releases if the process is killed.</summary>
    internal sealed class FileLock : IGuestLock
    {
        // A POSIX lock belongs to the whole process, and ends when any of its handles to the file is closed. So a path
        // that is held here is never opened a second time.
        private static readonly HashSet<string> HeldPaths = new HashSet<string>();

        private readonly string _path;
        private FileStream _file;

        public FileLock(string path)
        {
            _path = path;
            lock (HeldPaths)
            {
                if (HeldPaths.Contains(path)) return;
                _file = TryOpenLocked(path);
                if (_file != null) HeldPaths.Add(path);
            }
        }

        public bool? Held => _file != null;

        public void Dispose()
        {
            if (_file == null) return;
            lock (HeldPaths)
            {
                _file.Dispose();
                _file = null;
                HeldPaths.Remove(_path);
            }
        }

        private static FileStream TryOpenLocked(string path)
        {
            FileStream file = null;
            try
            {
                file = new FileStream(path, FileMode.OpenOrCreate, FileAccess.ReadWrite, FileShare.None);
                // On Unix, Mono applies FileShare only within a process.
                file.Lock(0, 1);
                return file;
            }
            catch (PlatformNotSupportedException) when (file != null)
            {
                // That is .NET on macOS, where FileShare has already locked the file.
                return file;
            }
            catch (IOException) when (File.Exists(path))
            {
                file?.Dispose();
                return null;
            }
        }
    }
}
