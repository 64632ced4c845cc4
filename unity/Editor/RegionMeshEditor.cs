using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Draws regions in the Scene view, and imports and exports them as region text.</summary>
    [CustomEditor(typeof(RegionMesh))]
    internal sealed class RegionMeshEditor : MeshwrightMeshEditor, IChains
    {
        private PointTool tool;

        public bool HasManyChains => true;

        public bool IsClosed => true;

        private RegionLayer Layer => ((RegionMesh)target).Layer;

        public List<List<Vector3>> Read()
        {
            RegionData data = Layer.Map.Data;
            var rings = new List<List<Vector3>>();
            for (int i = 0; i + 1 < data.RingOffsets.Length; i++)
            {
                rings.Add(data.Points.Slice(data.RingOffsets[i], data.RingOffsets[i + 1] - data.RingOffsets[i])
                    .ToArray().ToList());
            }

            return rings;
        }

        public void Move(int chain, int index, Vector3 point) => Change(rings => rings[chain][index] = point);

        public void Insert(int chain, int index, Vector3 point) => Change(rings =>
        {
            if (chain == rings.Count)
            {
                rings.Add(new List<Vector3>());
            }

            rings[chain].Insert(index, point);
        });

        // An emptied region keeps its number, so that the colours and names of the others stay put, unless it is the
        // last.
        public void Remove(int chain, int index) => Change(rings =>
        {
            rings[chain].RemoveAt(index);
            ReadOnlySpan<int> regions = Layer.Map.Data.RegionOffsets;
            if (chain == rings.Count - 1 && rings[chain].Count == 0 && regions[regions.Length - 2] == chain)
            {
                rings.RemoveAt(chain);
            }
        });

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
            // Each new point would change the fit, and move all the others.
            bool isFitted = ((RegionMesh)target).Size > 0;
            if (isFitted)
            {
                EditorGUILayout.HelpBox("Set Size to 0 to edit the regions.", MessageType.None);
            }

            bool edits = !isFitted && GUILayout.Toggle(tool != null, "Edit Regions", "Button");
            tool = edits ? tool ?? new PointTool((Component)target, this) : null;
            if (edits)
            {
                EditorGUILayout.HelpBox(PointTool.Help
                    + " Click a new region's first point, or press Enter, to close it. Points snap to a neighbour's.",
                    MessageType.None);
                if (GUILayout.Button("New Region"))
                {
                    tool.StartChain();
                }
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
            new PointTool((Component)target, this).Edit("Import Region Text", () => Layer.Map = map);
        }

        private void OnSceneGUI() => tool?.OnSceneGUI();

        private void Change(Action<List<List<Vector3>>> change)
        {
            List<List<Vector3>> rings = Read();
            change(rings);
            int end = 0;
            Layer.Map = Layer.Map.WithRings(rings.SelectMany(ring => ring).ToArray(),
                rings.Select(ring => end += ring.Count).Prepend(0).ToArray());
        }
    }
}
