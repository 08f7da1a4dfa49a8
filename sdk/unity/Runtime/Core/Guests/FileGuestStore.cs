using System;
using System.IO;
using System.Text;

namespace Parlor
{
    /// <summary>Keeps each guest in a file of its own, so that processes never overwrite each other's.</summary>
    public sealed class FileGuestStore : IGuestStore
    {
        private readonly string _folder;

        /// <summary>Uses Parlor/PROGRAM in the user's local application data.</summary>
        public FileGuestStore() : this(DefaultFolder())
        {
        }

        public FileGuestStore(string folder)
        {
            _folder = Path.GetFullPath(folder);
        }

        public string Load(string key) => File.Exists(PathOf(key)) ? File.ReadAllText(PathOf(key)) : null;

        public void Save(string key, string text)
        {
            // The whole text replaces the old one at once, so that a kill cannot leave half of it.
            string path = PathOf(key), draft = path + ".new";
            Directory.CreateDirectory(_folder);
            using (FileStream file = File.Create(draft))
            {
                byte[] bytes = Encoding.UTF8.GetBytes(text);
                file.Write(bytes, 0, bytes.Length);
                file.Flush(flushToDisk: true);
            }
            if (File.Exists(path)) File.Replace(draft, path, null);
            else File.Move(draft, path);
        }

        public void Delete(string key)
        {
            if (File.Exists(PathOf(key))) File.Delete(PathOf(key));
        }

        public IGuestLock Lock(string key)
        {
            Directory.CreateDirectory(_folder);
            return new FileLock(PathOf(key) + ".lock");
        }

        public bool HeldBefore(string key) => false;

        private static string DefaultFolder()
        {
            string data = Environment.GetFolderPath(
                Environment.SpecialFolder.LocalApplicationData, Environment.SpecialFolderOption.DoNotVerify);
            return Path.Combine(data, "Parlor", Uri.EscapeDataString(AppDomain.CurrentDomain.FriendlyName));
        }

        private string PathOf(string key) => Path.Combine(_folder, Uri.EscapeDataString(key));
    }
}
