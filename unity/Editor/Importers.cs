using System;
using System.IO;
using UnityEditor;
using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// What the two importers share. Each is also offered, but never chosen by itself, for general text files.
    /// </summary>
    internal static class Importers
    {
        private const long LongImportBytes = 8 << 20;

        // An import that fails for want of the plugin depends on this, which changes whenever scripts are loaded.
        private const string ScriptLoad = "Meshwright/script load";

        public static void Import<T>(AssetImportContext context, Action<T, byte[]> read)
            where T : DataAsset
        {
            // A file that cannot be read still makes an asset, so that references to it survive until it is mended.
            T asset = ScriptableObject.CreateInstance<T>();
            try
            {
                if (new FileInfo(context.assetPath).Length > LongImportBytes)
                {
                    EditorUtility.DisplayProgressBar(
                        "Meshwright", "Reading " + Path.GetFileName(context.assetPath), 0.5f);
                }

                read(asset, File.ReadAllBytes(context.assetPath));
            }
            catch (MeshwrightException error)
            {
                if (Plugin.Problem != null)
                {
                    context.DependsOnCustomDependency(ScriptLoad);
                }

                context.LogImportError($"{context.assetPath}: {RichText.Escape(error.Message)}");
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }

            context.AddObjectToAsset("main", asset);
            context.SetMainObject(asset);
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
