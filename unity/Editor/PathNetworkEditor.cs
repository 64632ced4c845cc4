using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Makes networks, adds paths to them, and marks their nodes.</summary>
    [CustomEditor(typeof(PathNetwork))]
    [CanEditMultipleObjects]
    internal sealed class PathNetworkEditor : MeshwrightMeshEditor
    {
        private const float RoadWidth = 6;

        // A new path's length, in widths.
        private const float NewLength = 8;

        // Drawing more would slow the Scene view.
        private const int MostMarkedNodes = 2000;

        [MenuItem("GameObject/Meshwright/Wall Network", false, 14)]
        public static void CreateWalls(MenuCommand command) => Create("Walls", NetworkKind.Walls, command);

        [MenuItem("GameObject/Meshwright/Road Network", false, 15)]
        public static void CreateRoads(MenuCommand command) => Create("Roads", NetworkKind.Roads, command);

        /// <summary>Dead ends are red, so that two paths which just miss each other stand out.</summary>
        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawNodes(PathNetwork network, GizmoType type)
        {
            if (network.Graph.Nodes.Length > MostMarkedNodes)
            {
                return;
            }

            foreach (NetworkNode node in network.Graph.Nodes)
            {
                Vector3 rise = Vector3.up * (network.Style.height + network.Style.width);
                Gizmos.color = node.ArmCount == 1 ? Color.red : Color.cyan;
                Gizmos.DrawLine(network.transform.TransformPoint(node.Position), network.transform.TransformPoint(node.Position + rise));
            }
        }

        protected override void DrawTools()
        {
            var network = (PathNetwork)target;
            if (GUILayout.Button("Add Path"))
            {
                CreateMenu.Place(NewPath(network.Style, Vector3.zero, -Vector3.forward), network.gameObject);
            }
#if MESHWRIGHT_TERRAIN
            if (network.Style.kind == NetworkKind.Roads && !network.Ground.IsEmpty && GUILayout.Button("Shape Terrain to Roads"))
            {
                network.ShapeTerrain(network.Style.width, data => Undo.RegisterCompleteObjectUndo(data, "Shape Terrain"));
            }
#endif
        }

        private static void Create(string name, NetworkKind kind, MenuCommand command)
        {
            var created = new GameObject(name, typeof(PathNetwork));
#if MESHWRIGHT_PHYSICS
            created.AddComponent<MeshCollider>();
#endif
            PathNetwork network = created.GetComponent<PathNetwork>();
            NetworkStyle style = network.Style;
            style.kind = kind;
            if (kind == NetworkKind.Roads)
            {
                // A road's texture spans its width, as lane markings need.
                style.width = RoadWidth;
                style.uvWidth = 0;
                style.uvLength = RoadWidth;
                style.pavingUvSize = RoadWidth;
            }

            NewPath(style, -Vector3.right / 2, Vector3.right / 2).transform.SetParent(created.transform, false);
            NewPath(style, Vector3.zero, Vector3.forward / 2).transform.SetParent(created.transform, false);
            network.Refresh();
            CreateMenu.Place(created, command.context as GameObject);
        }

        private static GameObject NewPath(NetworkStyle style, Vector3 from, Vector3 to)
        {
            var created = new GameObject("Path", typeof(PathMesh));
            PathMesh path = created.GetComponent<PathMesh>();
            path.Style.profile = style.kind == NetworkKind.Roads ? PathProfile.Ribbon : PathProfile.Box;
            path.Style.width = style.width;
            path.Style.height = style.height;
            path.SetPoints(new[] { from * (NewLength * style.width), to * (NewLength * style.width) });
            return created;
        }
    }
}
