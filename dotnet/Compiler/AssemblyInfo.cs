using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Parlor.Tests")]
