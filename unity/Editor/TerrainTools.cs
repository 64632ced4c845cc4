using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>What the editor does with Terrains. Without Unity's terrain module, it does nothing.</summary>
    internal static class TerrainTools
    {
#if MESHWRIGHT_TERRAIN
        private const string ShapeName = "Shape Terrain to Path";

        // In widths of the path.
        private static float shoulderWidths = 1.5f;

        /// <summary>Makes a Terrain that a new component has been drawn on its ground, with the other tiles of its group.</summary>
        public static void TakeIfNew(Component owner, GameObject surface)
        {
            Ground ground = (owner as PathMesh)?.Ground ?? (owner as RegionMesh)?.Ground;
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
            if (path.Error != null || Terrain.activeTerrains.Length == 0)
            {
                return;
            }

            shoulderWidths = Mathf.Max(EditorGUILayout.FloatField("Shoulder (Widths)", shoulderWidths), 0);
            if (GUILayout.Button(ShapeName))
            {
                Shape(path);
            }
        }

        [MenuItem("CONTEXT/PathMesh/" + ShapeName)]
        internal static void Shape(MenuCommand command) => Shape((PathMesh)command.context);

        private static void Shape(PathMesh path)
        {
            float shoulder = shoulderWidths * path.Style.width;
            if (path.ShapeTerrain(shoulder, data => Undo.RegisterCompleteObjectUndo(data, ShapeName)) == 0)
            {
                Debug.Log($"{path.name} crosses no Terrain that needs shaping.");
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
