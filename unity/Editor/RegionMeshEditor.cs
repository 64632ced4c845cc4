using System;
using System.IO;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Offers the region tool, and imports and exports region text.</summary>
    [CustomEditor(typeof(RegionMesh))]
    [CanEditMultipleObjects]
    internal sealed class RegionMeshEditor : MeshwrightMeshEditor
    {
        private const string Help = PointTool.Help
            + " Click a new region's first point, or press Enter, to close it. Neighbours move with the points they share.";

        private RegionLayer Layer => ((RegionMesh)target).Layer;

        /// <summary>Writes beside the file and then swaps, so that a failure leaves the old one whole.</summary>
        internal static void Export(RegionMap map, string path)
        {
            string text = map.ToRegionText(), temporary = $"{path}.{Guid.NewGuid():N}.tmp";
            try
            {
                File.WriteAllText(temporary, text);
                if (File.Exists(path))
                {
                    File.Replace(temporary, path, null);
                }
                else
                {
                    File.Move(temporary, path);
                }
            }
            finally
            {
                File.Delete(temporary);
            }
        }

        protected override void DrawTools()
        {
            var regions = (RegionMesh)target;
            if (SceneTool.DrawToggle<RegionTool>(regions, RegionTool.Name, Help) && GUILayout.Button("New Region"))
            {
                RegionTool.Active.StartRegion();
            }

            if (GUILayout.Button("Import Region Text"))
            {
                WithFile(EditorUtility.OpenFilePanel("Import Region Text", "", ""), Import);
            }

            if (GUILayout.Button("Export Region Text"))
            {
                WithFile(EditorUtility.SaveFilePanel("Export Region Text", "", target.name, "regions"),
                    path => Export(Layer.Map, path));
            }
        }

        private static void WithFile(string path, Action<string> use)
        {
            try
            {
                if (path.Length > 0)
                {
                    use(path);
                }
            }
            catch (Exception error) when (error is MeshwrightException || error is IOException
                || error is UnauthorizedAccessException)
            {
                EditorUtility.DisplayDialog("Meshwright", $"{Path.GetFileName(path)}: {error.Message}", "OK");
            }

            GUIUtility.ExitGUI();
        }

        private void Import(string path)
        {
            RegionMap map = RegionMap.Read(File.ReadAllBytes(path));
            Undoable.Change((Component)target, "Import Region Text", () => Layer.Map = map);
        }
    }
}
