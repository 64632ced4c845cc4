using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// What the two importers share. Each is also offered, but never chosen by itself, for extensions that other
    /// packages use, such as .csv and .svg.
    /// </summary>
    internal static class Importers
    {
        /// <summary>Scenes refer to an imported asset by this, so it must never change.</summary>
        public const string MainIdentifier = "main";

        // Roughly the share of an import that goes to loading the file from the disk.
        private const float LoadingShare = 0.1f;

        // An import that fails for want of the plugin depends on this, which changes whenever scripts are loaded.
        private const string ScriptLoad = "Meshwright/script load";

        /// <summary>It runs on another thread, so it must leave Unity's objects alone.</summary>
        public delegate T Reader<T>(FileSource source, ReadProgress progress);

        /// <summary>
        /// Adds an empty asset. A file that cannot be read still makes one, so that references to it survive until it
        /// is mended.
        /// </summary>
        public static T AddAsset<T>(AssetImportContext context, string identifier)
            where T : DataAsset
        {
            T asset = ScriptableObject.CreateInstance<T>();
            asset.name = Path.GetFileNameWithoutExtension(context.assetPath);
            context.AddObjectToAsset(identifier, asset);
            return asset;
        }

        /// <summary>Loads the file for a reader, and returns what that gives. After a fault, it reports that and returns the default.</summary>
        public static T Read<T>(AssetImportContext context, Reader<T> read)
        {
            if (FileSource.IsShapefile(context.assetPath))
            {
                // These count even while they are missing, so that adding one imports the file again.
                foreach (string extension in FileSource.SidecarExtensions)
                {
                    context.DependsOnSourceAsset(FileSource.SidecarPath(context.assetPath, extension));
                }
            }

            try
            {
                string path = context.assetPath;
                return ImportProgress.Run(Path.GetFileName(path), progress =>
                {
                    progress.Begin("Loading", LoadingShare);
                    return read(new FileSource(FileSource.Open(path), progress), progress);
                });
            }
            catch (MeshwrightException error)
            {
                if (Plugin.Problem != null)
                {
                    context.DependsOnCustomDependency(ScriptLoad);
                }

                context.LogImportError(RichText.Escape($"{context.assetPath}: {error.Message}"));
            }
            catch (OperationCanceledException)
            {
                context.LogImportError(RichText.Escape($"{context.assetPath}: the import was cancelled, so the asset is empty. Choose Reimport to read it"));
            }

            return default;
        }

        /// <summary>Says why a sound file gives an asset that shows nothing.</summary>
        public static void WarnOfNothingToDraw(AssetImportContext context, int skippedCount)
        {
            string skipped = skippedCount > 0 ? $" Its {skippedCount} points or empty features are not drawn." : "";
            context.LogImportWarning(RichText.Escape($"{context.assetPath}: the file has no regions or lines.{skipped}"));
        }

        // It must not ask for the plugin itself, which on a project's first load may not have been imported yet.
        [InitializeOnLoadMethod]
        internal static void RetryImportsThatLackedThePlugin()
        {
            if (!AssetDatabase.IsAssetImportWorkerProcess())
            {
                AssetDatabase.RegisterCustomDependency(ScriptLoad, Hash128.Compute(Guid.NewGuid().ToString()));
            }
        }
    }
}
