using System.IO;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;

namespace Meshwright.Editor
{
    /// <summary>
    /// Chooses between the two archives of iOS, and the two of WebGL. Each links only under one value of a player
    /// setting, which a plugin's import settings cannot express.
    /// </summary>
    internal sealed class PluginSelector : IPreprocessBuildWithReport
    {
        public int callbackOrder => 0;

        private static bool IsForSimulator => PlayerSettings.iOS.sdkVersion == iOSSdkVersion.SimulatorSDK;

        public void OnPreprocessBuild(BuildReport report)
        {
            foreach (PluginImporter plugin in PluginImporter.GetAllImporters())
            {
                string folder = Path.GetFileName(Path.GetDirectoryName(plugin.assetPath));
                bool? isIncluded = (folder, Path.GetFileName(plugin.assetPath)) switch
                {
                    ("iOS", "libmeshwright.a") => !IsForSimulator,
                    ("iOS", "libmeshwright_simulator.a") => IsForSimulator,
                    ("WebGL", "libmeshwright.a") => !PlayerSettings.WebGL.threadsSupport,
                    ("WebGL", "libmeshwright_threads.a") => PlayerSettings.WebGL.threadsSupport,
                    _ => null,
                };
                if (isIncluded.HasValue)
                {
                    plugin.SetIncludeInBuildDelegate(_ => isIncluded.Value);
                }
            }
        }
    }
}
