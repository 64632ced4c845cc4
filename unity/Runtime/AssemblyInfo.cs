using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Meshwright.Editor")]
[assembly: InternalsVisibleTo("Meshwright.Elements")]
[assembly: InternalsVisibleTo("Meshwright.Tests")]
[assembly: InternalsVisibleTo("Meshwright.Headless")]
