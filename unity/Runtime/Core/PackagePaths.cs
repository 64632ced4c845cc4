namespace Meshwright
{
    /// <summary>The package's folders as the editor names them, wherever it is installed.</summary>
    internal static class PackagePaths
    {
        public const string Root = "Packages/com.meshwright.unity";
        public const string Icons = Root + "/Editor/Icons/";
    }
}
