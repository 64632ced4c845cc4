using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Offers the path tool, and outlines the path's sections.</summary>
    [CustomEditor(typeof(PathMesh))]
    [CanEditMultipleObjects]
    internal sealed class PathMeshEditor : MeshwrightMeshEditor
    {
        private const int GizmoSections = 12;

        private const string Help = PointTool.Help
            + " Dragged points land on the ground, and the arrows move them freely. The dots set the width and the height, "
            + "and the ring the roll. Paths that share a point move with it, unless Shift is held.";

        private const string NetworkHelp = "The Path Network above draws this path, with its own materials, texture sizes "
            + "and ground. It is upright there, and its ends are always capped.";

        private PathMesh Path => (PathMesh)target;

        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawSections(PathMesh path, GizmoType type)
        {
            if (path.Error != null || !path.TryMeasure(0, out MeasuredPath measured) || measured.Length == 0)
            {
                return;
            }

            PathStyle style = path.Style;
            Rect bounds = PathSection.BoundsOf(style);
            float height = style.profile == PathProfile.Circle ? style.width : style.height;
            Gizmos.color = Color.cyan;
            for (int i = 0; i <= GizmoSections; i++)
            {
                PathSample sample = measured.Sample(measured.Length * i / GizmoSections);
                var section = new PathSection(path, sample);
                var growth = new Vector2(
                    style.width > 0 ? sample.Width / style.width : 1, height > 0 ? sample.Height / height : 1);
                Vector2 min = Vector2.Scale(bounds.min, growth);
                Vector2 max = Vector2.Scale(bounds.max, growth);
                Gizmos.DrawLine(section.ToWorld(min.x, min.y), section.ToWorld(max.x, min.y));
                Gizmos.DrawLine(section.ToWorld(min.x, min.y), section.ToWorld(min.x, max.y));
                Gizmos.DrawLine(section.ToWorld(max.x, min.y), section.ToWorld(max.x, max.y));
                Gizmos.DrawLine(section.ToWorld(min.x, max.y), section.ToWorld(max.x, max.y));
            }
        }

        protected override void DrawTools()
        {
            if (Path.IsInNetwork)
            {
                EditorGUILayout.HelpBox(NetworkHelp, MessageType.None);
            }

            TerrainTools.DrawShaping(Path);
            if (PathTool.CanEdit(Path))
            {
                SceneTool.DrawToggle<PathTool>(Path, PathTool.Name, Help);
            }
            else if (PathConversion.CanConvert(Path) && GUILayout.Button("Convert to Points"))
            {
                PathConversion.Convert(Path);
                GUIUtility.ExitGUI();
            }

            if (OpeningTool.CanEdit(Path))
            {
                OpeningTool.DrawButtons(Path);
            }
        }
    }
}
