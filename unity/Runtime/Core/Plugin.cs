using System;
using Meshwright.Native;

namespace Meshwright
{
    /// <summary>Whether the native plugin can be used.</summary>
    public static class Plugin
    {
        /// <summary>Why the plugin cannot be used, or null if it can.</summary>
        public static string Problem { get; } = Probe();

        internal static void Require()
        {
            if (Problem != null)
            {
                throw new MeshwrightException(MeshwrightError.PluginUnavailable, Problem);
            }
        }

        private static string Probe()
        {
            try
            {
                uint version = NativeMethods.mw_abi_version();
                return version == NativeMethods.MW_ABI_VERSION
                    ? null
                    : $"Meshwright's native plugin has version {version}, but its scripts need {NativeMethods.MW_ABI_VERSION}. "
                        + "Restart the editor: Unity never unloads a plugin.";
            }
            catch (Exception error) when (error is TypeLoadException || error is BadImageFormatException)
            {
                return "Meshwright's native plugin is missing or cannot be loaded on this platform, so nothing is drawn. "
                    + "The package's Plugins folder has one for each supported platform.";
            }
        }
    }
}
