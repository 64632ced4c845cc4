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
                context.LogImportError($"{context.assetPath}: {RichText.Escape(error.Message)}");
            }
            finally
            {
                EditorUtility.ClearProgressBar();
            }

            context.AddObjectToAsset("main", asset);
            context.SetMainObject(asset);
        }
    }
}
