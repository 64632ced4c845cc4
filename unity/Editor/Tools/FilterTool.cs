using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEditor.EditorTools;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Moves and resizes the volumes that select streamlines.</summary>
    [EditorTool(Name, typeof(StreamlineMesh))]
    internal sealed class FilterTool : SceneTool
    {
        public const string Name = "Edit Filters";
        public const string Help = "Drag a filter's arrows to move it, or a dot to resize it.";

        // A new filter's diameter, as a share of the diagonal of what is drawn.
        private const float NewFilterShare = 0.2f;

        protected override string Title => Name;

        protected override string IconName => "FilterTool.png";

        private StreamlineMesh Lines => (StreamlineMesh)target;

        /// <summary>Adds a sphere in the middle of the lines, where it selects some and can be seen.</summary>
        public static void AddFilter(StreamlineMesh lines)
        {
            lines.Refresh();
            Mesh mesh = lines.GetComponent<MeshFilter>().sharedMesh;
            bool isDrawn = mesh != null && mesh.vertexCount > 0;
            Bounds drawn = isDrawn ? mesh.bounds : new Bounds(Vector3.zero, Vector3.one);
            float diameter = NewFilterShare * drawn.size.magnitude;
            Undoable.Change(lines, "Add Filter", () =>
            {
                lines.Filters.Add(FilterVolume.Sphere(drawn.center, diameter));

                // The middle of an arch or a ring is empty, and a filter there would hide every line.
                if (isDrawn && lines.Error == null && !SelectsAny(lines))
                {
                    lines.Filters[lines.Filters.Count - 1] = FilterVolume.Sphere(Nearest(mesh.vertices, drawn.center), diameter);
                }
            });
            lines.SetDirty();
        }

        protected override void OnSceneGUI(EditorWindow window)
        {
            Color before = Handles.color;
            LineStyle style = Lines.Style;
            DoHandles(StreamlineGizmos.FilterOf(style), changed =>
            {
                style.filterCenter = changed.center;
                style.filterSize = changed.size;
            });
            for (int i = 0; i < Lines.Filters.Count; i++)
            {
                int index = i;
                DoHandles(Lines.Filters[index], changed => Lines.Filters[index] = changed);
            }

            Handles.color = before;
        }

        private static bool SelectsAny(StreamlineMesh lines)
        {
            var selected = new List<int>();
            lines.GetSelectedLines(selected);
            return selected.Count > 0;
        }

        private static Vector3 Nearest(Vector3[] points, Vector3 goal)
        {
            Vector3 nearest = points[0];
            foreach (Vector3 point in points)
            {
                if ((point - goal).sqrMagnitude < (nearest - goal).sqrMagnitude)
                {
                    nearest = point;
                }
            }

            return nearest;
        }

        /// <summary>
        /// Moves one side to a distance from the centre. A box keeps its other side, and a sphere its centre.
        /// </summary>
        private static FilterVolume WithSide(FilterVolume filter, int axis, int sign, float distance)
        {
            if (filter.shape == LineFilter.Sphere)
            {
                filter.size = Vector3.one * Mathf.Max(2 * distance, 0);
                return filter;
            }

            float size = Mathf.Max(distance + (filter.size[axis] / 2), 0);
            filter.center[axis] += sign * (size - filter.size[axis]) / 2;
            filter.size[axis] = size;
            return filter;
        }

        private void DoHandles(FilterVolume filter, Action<FilterVolume> store)
        {
            if (filter.shape == LineFilter.None)
            {
                return;
            }

            Transform space = Lines.transform;
            Vector3 center = space.TransformPoint(filter.center);
            EditorGUI.BeginChangeCheck();
            Vector3 moved = Handles.PositionHandle(center, Tools.handleRotation);
            if (EditorGUI.EndChangeCheck())
            {
                filter.center += space.InverseTransformVector(moved - center);
                Change("Move Filter", () => store(filter));
            }

            Handles.color = StreamlineGizmos.ColorOf(filter);
            for (int side = 0; side < 6; side++)
            {
                int axis = side / 2;
                int sign = side % 2 == 0 ? 1 : -1;
                Vector3 outwards = Vector3.zero;
                outwards[axis] = sign;
                float size = filter.shape == LineFilter.Sphere ? filter.size.x : filter.size[axis];
                if (DoKnob(center, space.TransformVector(outwards), size / 2) is float distance)
                {
                    Change("Resize Filter", () => store(WithSide(filter, axis, sign, distance)));
                }
            }
        }

        private void Change(string name, Action change)
        {
            Undoable.Change(Lines, name, change);
            Lines.SetDirty();
        }
    }
}
