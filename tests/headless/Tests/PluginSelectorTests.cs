using System.Linq;
using Meshwright.Editor;
using NUnit.Framework;
using UnityEditor;

namespace Headless
{
    public class PluginSelectorTests
    {
        private const string Folder = "Packages/com.meshwright.unity/Plugins/";

        [TestCase(false, false, "iOS/libmeshwright.a", "WebGL/libmeshwright.a")]
        [TestCase(true, false, "iOS/libmeshwright_simulator.a", "WebGL/libmeshwright.a")]
        [TestCase(false, true, "iOS/libmeshwright.a", "WebGL/libmeshwright_threads.a")]
        public void ABuildTakesTheArchiveForItsSettings(bool isSimulator, bool hasThreads, string ios, string web)
        {
            string[] files =
            {
                "iOS/libmeshwright.a", "iOS/libmeshwright_simulator.a", "WebGL/libmeshwright.a",
                "WebGL/libmeshwright_threads.a", "iOS/libother.a",
            };
            PluginImporter[] plugins = files.Select(file => new PluginImporter { assetPath = Folder + file }).ToArray();
            PlayerSettings.iOS.sdkVersion = isSimulator ? iOSSdkVersion.SimulatorSDK : iOSSdkVersion.DeviceSDK;
            PlayerSettings.WebGL.threadsSupport = hasThreads;
            new PluginSelector().OnPreprocessBuild(null);
            Assert.That(files.Where((_, i) => plugins[i].ShouldIncludeInBuild()),
                Is.EqualTo(new[] { ios, web, "iOS/libother.a" }));
        }
    }
}
