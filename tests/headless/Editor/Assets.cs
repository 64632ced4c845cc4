using System;
using System.Collections.Generic;
using Headless;
using UnityEngine;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public sealed partial class AssetDatabase
    {
        internal static readonly List<Object> Saved = new List<Object>();

        public static void SaveAssets() { }
        public static void AddObjectToAsset(Object objectToAdd, Object assetObject) =>
            CreateAsset(objectToAdd, Saved.Contains(assetObject) ? "Assets/" : "");

        public static void CreateAsset(Object asset, string path)
        {
            Engine.Require(
                asset.hideFlags == HideFlags.None && path.StartsWith("Assets/"), "the asset cannot be saved there");
            Saved.Add(asset);
        }
    }

    public static partial class Unwrapping
    {
#if UNITY_2022_1_OR_NEWER
        public static bool GenerateSecondaryUVSet(Mesh src) => src.HasLightmapUVs = true;
#else
        public static void GenerateSecondaryUVSet(Mesh src) => src.HasLightmapUVs = true;
#endif
    }

    public partial class EditorUtility
    {
        /// <summary>The path that the user picks in any panel.</summary>
        internal static string Chosen = "";
        internal static string Dialog;
        internal static bool ShowsProgress;

        /// <summary>Sees each progress bar's text and share, and says whether the user cancels.</summary>
        internal static System.Func<string, float, bool> OnProgress;

        public static bool DisplayCancelableProgressBar(string title, string info, float progress)
        {
            Headless.Engine.RequireMainThread();
            ShowsProgress = true;
            return OnProgress?.Invoke(info, progress) ?? false;
        }

        public static void ClearProgressBar() => ShowsProgress = false;
        public static bool DisplayDialog(string title, string message, string ok) => (Dialog = message) != null;
        public static string OpenFilePanel(string title, string directory, string extension) => Chosen;
        public static string SaveFilePanel(string title, string directory, string defaultName, string extension) =>
            Chosen;
        public static string SaveFilePanelInProject(
            string title, string defaultName, string extension, string message) => Chosen;
    }
}

namespace UnityEditor.AssetImporters
{
    public abstract partial class ScriptedImporter : Object { public abstract void OnImportAsset(AssetImportContext ctx); }

    public partial class ScriptedImporterAttribute : Attribute
    {
        public ScriptedImporterAttribute(int version, string[] exts, string[] overrideExts) =>
            (fileExtensions, overrideFileExtensions) = (exts, overrideExts);

        public string[] fileExtensions { get; }
        public string[] overrideFileExtensions { get; }
    }

    public partial class AssetImportContext
    {
        private readonly List<Object> added = new List<Object>();

        public string assetPath { get; internal set; }
        public Object mainObject { get; private set; }

        public void AddObjectToAsset(string identifier, Object obj) => added.Add(obj);
        public void LogImportError(string msg, Object obj = null) => Debug.LogError(msg, obj);

        public void LogImportWarning(string msg, Object obj = null) => Debug.LogWarning(msg, obj);

        public void SetMainObject(Object obj)
        {
            Engine.Require(added.Contains(obj), "the main object has not been added");
            mainObject = obj;
        }
    }
}
