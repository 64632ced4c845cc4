using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Meshwright.Headless")]
