using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// Outlines the seed shape and the filters of a selected component, which have no look of their own.
    /// </summary>
    internal static class StreamlineGizmos
    {
        private const int CircleSteps = 32;

        private static readonly Color Including = new Color(0.3f, 1, 0.3f, 1);
        private static readonly Color Excluding = new Color(1, 0.3f, 0.3f, 1);

        [DrawGizmo(GizmoType.Selected)]
        internal static void Draw(StreamlineMesh lines, GizmoType type)
        {
            Gizmos.color = Color.cyan;
            if (lines.SeedShape != null)
            {
                DrawSeeds(lines.SeedShape, lines.TraceStyle.seeding);
            }

            DrawFilter(lines.transform, FilterOf(lines.Style));
            foreach (FilterVolume filter in lines.Filters)
            {
                DrawFilter(lines.transform, filter);
            }
        }

        /// <summary>The filter that a style holds.</summary>
        internal static FilterVolume FilterOf(LineStyle style) =>
            new FilterVolume { shape = style.filter, center = style.filterCenter, size = style.filterSize };

        internal static Color ColorOf(FilterVolume filter) => filter.rule == FilterRule.Exclude ? Excluding : Including;

        private static void DrawSeeds(Transform shape, Seeding seeding)
        {
            if (seeding == Seeding.Sphere)
            {
                DrawSphere(shape, Vector3.zero, 1);
            }
            else if (seeding is Seeding.Line or Seeding.Plane or Seeding.Box)
            {
                DrawBox(shape, Vector3.zero,
                    new Vector3(1, seeding == Seeding.Line ? 0 : 1, seeding == Seeding.Box ? 1 : 0));
            }
        }

        private static void DrawFilter(Transform space, FilterVolume filter)
        {
            Gizmos.color = ColorOf(filter);
            if (filter.shape == LineFilter.Sphere)
            {
                DrawSphere(space, filter.center, filter.size.x);
            }
            else if (filter.shape == LineFilter.Box)
            {
                DrawBox(space, filter.center, filter.size);
            }
        }

        // Four edges run along each axis, one from each corner of the face across it.
        private static void DrawBox(Transform space, Vector3 center, Vector3 size)
        {
            for (int axis = 0; axis < 3; axis++)
            {
                for (int corner = 0; corner < 4; corner++)
                {
                    Vector3 start = Across(axis, (corner % 2) - 0.5f, (corner / 2) - 0.5f);
                    Vector3 end = start;
                    start[axis] = -0.5f;
                    end[axis] = 0.5f;
                    DrawLine(space, center + Vector3.Scale(start, size), center + Vector3.Scale(end, size));
                }
            }
        }

        private static void DrawSphere(Transform space, Vector3 center, float diameter)
        {
            Vector3 OnCircle(int axis, int step)
            {
                float angle = 2 * Mathf.PI * step / CircleSteps;
                return center + (Across(axis, Mathf.Cos(angle), Mathf.Sin(angle)) * (diameter / 2));
            }

            for (int axis = 0; axis < 3; axis++)
            {
                for (int step = 0; step < CircleSteps; step++)
                {
                    DrawLine(space, OnCircle(axis, step), OnCircle(axis, step + 1));
                }
            }
        }

        private static Vector3 Across(int axis, float first, float second)
        {
            Vector3 point = Vector3.zero;
            point[(axis + 1) % 3] = first;
            point[(axis + 2) % 3] = second;
            return point;
        }

        private static void DrawLine(Transform space, Vector3 from, Vector3 to) =>
            Gizmos.DrawLine(space.TransformPoint(from), space.TransformPoint(to));
    }
}
