using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEditor.AssetImporters;

namespace Meshwright.Editor
{
    /// <summary>
    /// Registers an importer that gives way. When two importers claim one extension Unity rejects both, so where the
    /// project has its own, ours is only offered in the file's inspector.
    /// </summary>
    [AttributeUsage(AttributeTargets.Class, Inherited = false)]
    internal sealed class DefaultImporterAttribute : ScriptedImporterAttribute
    {
        /// <param name="claimed">The extensions that it imports by itself, unless another importer does.</param>
        /// <param name="offered">Those for which the user may choose it.</param>
        public DefaultImporterAttribute(int version, string[] claimed, string[] offered)
            : base(version, Unclaimed(claimed), offered.Concat(claimed.Except(Unclaimed(claimed))).ToArray())
        {
        }

        private static string[] Unclaimed(string[] extensions)
        {
#if MESHWRIGHT_MANUAL_IMPORT
            return Array.Empty<string>();
#else
            return extensions.Except(ClaimedByOthers(), StringComparer.OrdinalIgnoreCase).ToArray();
#endif
        }

        private static IEnumerable<string> ClaimedByOthers()
        {
            // Reading the attribute of one of our own importers would construct it, and come back here.
            return TypeCache.GetTypesWithAttribute<ScriptedImporterAttribute>()
                .Where(type => type.Assembly != typeof(DefaultImporterAttribute).Assembly)
                .Select(type => type.GetCustomAttribute<ScriptedImporterAttribute>())
                .SelectMany(importer => importer?.fileExtensions ?? Array.Empty<string>())
                .Select(extension => extension.Trim('.'));
        }
    }
}
