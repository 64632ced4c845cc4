using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Edits a path's points in the Scene view, and outlines its sections.</summary>
    [CustomEditor(typeof(PathMesh))]
    internal sealed class PathMeshEditor : MeshwrightMeshEditor, IChains
    {
        private const int GizmoSections = 12;

        private PointTool tool;

        public bool HasManyChains => false;

        public bool IsClosed => Path.Style.closed;

        private PathMesh Path => (PathMesh)target;

        public List<List<Vector3>> Read() => new List<List<Vector3>>
        {
            Path.Points.ConvertAll(point => point.position),
        };

        public void Move(int chain, int index, Vector3 point) => Path.SetPoint(index, At(Path.Points[index], point));

        public void Insert(int chain, int index, Vector3 point)
        {
            Path.Points.Insert(index, index > 0 ? At(Path.Points[index - 1], point) : new PathPoint(point));
            Path.SetDirty();
        }

        public void Remove(int chain, int index)
        {
            Path.Points.RemoveAt(index);
            Path.SetDirty();
        }

        [DrawGizmo(GizmoType.Selected)]
        internal static void DrawSections(PathMesh path, GizmoType type)
        {
            float length = path.Error == null ? path.Length : 0;
            if (length == 0)
            {
                return;
            }

            Span<float> distances = stackalloc float[GizmoSections + 1];
            Span<PathSample> samples = stackalloc PathSample[GizmoSections + 1];
            for (int i = 0; i <= GizmoSections; i++)
            {
                distances[i] = length * i / GizmoSections;
            }

            path.Sample(distances, samples);
            PathStyle style = path.Style;
            Vector3 scale = path.transform.lossyScale;
            bool isRound = style.profile == PathProfile.Circle;
            bool isUpright = style.frame == PathFrame.Upright && !isRound;
            Gizmos.color = Color.cyan;
            foreach (PathSample sample in samples)
            {
                Vector3 right = Vector3.Cross(sample.Up, sample.Forward) * scale.x;

                // An upright profile banks, but does not lean with a slope.
                Vector3 heading = sample.Forward - (path.transform.up * Vector3.Dot(sample.Forward, path.transform.up));
                Vector3 top = (isUpright ? Vector3.Cross(heading, right).normalized : sample.Up) * scale.y;
                Vector3 across = right * sample.Width;
                Vector3 up = top * sample.Height;
                Vector3 middle = sample.Position + (right * style.offset.x) + (top * style.offset.y);
                Vector3 corner = middle - (across / 2) - (isRound || style.centered ? up / 2 : Vector3.zero);
                Gizmos.DrawLine(corner, corner + across);
                Gizmos.DrawLine(corner, corner + up);
                Gizmos.DrawLine(corner + across, corner + across + up);
                Gizmos.DrawLine(corner + up, corner + across + up);
            }
        }

        protected override void DrawTools()
        {
            TerrainTools.DrawShaping(Path);
            bool edits = Path.Source == PathSource.Points && GUILayout.Toggle(tool != null, "Edit Points", "Button");
            tool = edits ? tool ?? new PointTool(Path, this) : null;
            if (edits)
            {
                EditorGUILayout.HelpBox(PointTool.Help
                    + " Dragged points snap to the ground, and the arrows move one freely.", MessageType.None);
            }
        }

        private static PathPoint At(PathPoint point, Vector3 position)
        {
            point.position = position;
            return point;
        }

        private void OnSceneGUI()
        {
            tool?.OnSceneGUI();
            int index = tool?.Selected.Index ?? -1;
            if (index >= 0 && index < Path.PointCount)
            {
                EditorGUI.BeginChangeCheck();
                Vector3 moved = Handles.PositionHandle(
                    Path.transform.TransformPoint(Path.Points[index].position), Quaternion.identity);
                if (EditorGUI.EndChangeCheck())
                {
                    tool.Edit("Move Point", () => Move(0, index, Path.transform.InverseTransformPoint(moved)));
                }
            }
        }
    }
}
