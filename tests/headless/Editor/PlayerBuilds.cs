using System.Linq;
using Headless;

namespace UnityEditor
{
    public enum iOSSdkVersion { DeviceSDK = 988, SimulatorSDK = 989 }

    public sealed partial class PlayerSettings
    {
        public sealed partial class iOS { public static iOSSdkVersion sdkVersion { get; set; } = iOSSdkVersion.DeviceSDK; }
        public sealed partial class WebGL { public static bool threadsSupport { get; set; } }
    }

    public sealed partial class PluginImporter : UnityEngine.Object
    {
        private IncludeInBuildDelegate isIncluded;

        public delegate bool IncludeInBuildDelegate(string path);

        public string assetPath { get; internal set; }

        public static PluginImporter[] GetAllImporters() => Engine.Objects.OfType<PluginImporter>().ToArray();
        public void SetIncludeInBuildDelegate(IncludeInBuildDelegate includeInBuildDelegate) =>
            isIncluded = includeInBuildDelegate;
        public bool ShouldIncludeInBuild() => isIncluded?.Invoke(assetPath) ?? true;
    }
}

namespace UnityEditor.Build
{
    public interface IPreprocessBuildWithReport
    {
        int callbackOrder { get; }

        void OnPreprocessBuild(Reporting.BuildReport report);
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed partial class BuildReport { }
}
