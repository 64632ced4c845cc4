using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>What the editor does with Terrains. Without Unity's terrain module, it does nothing.</summary>
    internal static class TerrainTools
    {
#if MESHWRIGHT_TERRAIN
        private const string ShapeName = "Shape Terrain to Path";
        private const string ShapeAllName = "Shape Terrain to All Roads";

        // In widths of the path.
        private static float shoulderWidths = 1.5f;

        /// <summary>Makes a Terrain that a new component has been drawn on its ground, with the other tiles of its group.</summary>
        public static void TakeIfNew(Component owner, GameObject surface)
        {
            // A network's paths lie on the network's ground.
            owner = (owner as PathMesh)?.FindNetwork() ?? owner;
            Ground ground = (owner as PathNetwork)?.Ground ?? (owner as PathMesh)?.Ground ?? (owner as RegionMesh)?.Ground;
            if (ground == null || !ground.TakesTerrain || surface == null || !surface.TryGetComponent(out Terrain drawnOn))
            {
                return;
            }

            Undo.RecordObject(owner, "Add Point");
            ground.TakesTerrain = false;
            ground.Add(drawnOn);
            foreach (Terrain tile in Terrain.activeTerrains)
            {
                if (tile.groupingID == drawnOn.groupingID)
                {
                    ground.Add(tile);
                }
            }

            PrefabUtility.RecordPrefabInstancePropertyModifications(owner);
        }

        public static void DrawShaping(PathMesh path)
        {
            if (path.Error != null || path.IsInNetwork || Terrain.activeTerrains.Length == 0)
            {
                return;
            }

            shoulderWidths = Mathf.Max(EditorGUILayout.FloatField("Shoulder (Widths)", shoulderWidths), 0);
            if (GUILayout.Button(ShapeName))
            {
                Shape(path);
            }

            if (GUILayout.Button(ShapeAllName))
            {
                ShapeAll();
            }
        }

        [MenuItem("CONTEXT/PathMesh/" + ShapeName)]
        internal static void Shape(MenuCommand command)
        {
            // Unity calls this for each selected path. The first call shapes to them all.
            var path = (PathMesh)command.context;
            if (WithSelection(path)[0] == path)
            {
                Shape(path);
            }
        }

        internal static void ShapeAll()
        {
            PathMesh[] paths = Enabled<PathMesh>()
                .Where(path => !path.IsInNetwork && !path.Ground.IsEmpty && path.Style.groundFit == GroundFit.Road).ToArray();
            PathNetwork[] networks = Enabled<PathNetwork>()
                .Where(network => !network.Ground.IsEmpty && network.Style.groundFit == GroundFit.Road).ToArray();
            if (paths.Length > 0 || networks.Length == 0)
            {
                Shape(paths);
            }

            foreach (PathNetwork network in networks)
            {
                network.ShapeTerrain(shoulderWidths * network.Style.width, data => Undo.RegisterCompleteObjectUndo(data, ShapeName));
            }
        }

        private static IEnumerable<T> Enabled<T>()
            where T : MeshwrightMesh => Resources.FindObjectsOfTypeAll<T>()
            .Where(mesh => mesh.isActiveAndEnabled && mesh.Error == null).OrderBy(mesh => mesh.name, System.StringComparer.Ordinal);

        private static void Shape(PathMesh path) => Shape(WithSelection(path));

        // The selected paths, if this is one of them.
        private static PathMesh[] WithSelection(PathMesh path)
        {
            PathMesh[] selected = Selection.gameObjects.Select(item => item.GetComponent<PathMesh>()).Where(item => item != null).ToArray();
            return selected.Contains(path) ? selected : new[] { path };
        }

        private static void Shape(PathMesh[] paths)
        {
            float widest = paths.Aggregate(0f, (most, path) => Mathf.Max(most, path.Style.width * Corridor.WidthScale(path.transform)));
            if (TerrainShaping.ShapeTerrain(paths, shoulderWidths * widest, data => Undo.RegisterCompleteObjectUndo(data, ShapeName)) == 0)
            {
                Debug.Log("No Terrain needs shaping to those paths.");
            }
        }
#else
        public static void TakeIfNew(Component _, GameObject __)
        {
        }

        public static void DrawShaping(PathMesh _)
        {
        }
#endif
    }
}
