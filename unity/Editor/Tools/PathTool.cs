using System;
using UnityEditor;
using UnityEditor.EditorTools;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Edits a path's points, with their width, height and roll.</summary>
    [EditorTool(Name, typeof(PathMesh))]
    internal sealed class PathTool : PointTool
    {
        public const string Name = "Edit Points";

        // The ring lies outside the arrows, which are one handle's size long.
        private const float RingSize = 1.3f;

        protected override string Title => Name;

        private PathMesh Path => (PathMesh)target;

        public static bool CanEdit(PathMesh path) => path.Source == PathSource.Points;

        public override bool IsAvailable() => target is PathMesh path && CanEdit(path);

        protected override PointSource CreateSource() => new PathPointSource(Path);

        protected override void DoHandles()
        {
            base.DoHandles();
            if (Path.Error != null || !Path.TryMeasure(0, out MeasuredPath measured) || measured.Length == 0)
            {
                return;
            }

            PathPoint point = Path.Points[Edits.Active.Value.Index];
            var section = new PathSection(Path, measured.Sample(measured.Nearest(point.position).Distance));
            Rect bounds = PathSection.BoundsOf(Path.Style);
            Color before = Handles.color;
            Handles.color = Color.cyan;
            if (DoGrowth(section.Origin, section.Right, bounds.min.x, bounds.max.x, point.growth.x) is float across)
            {
                ChangeSelected("Change Width", each => Grown(each, new Vector2(across, 0)));
            }

            if (DoGrowth(section.Origin, section.Up, bounds.min.y, bounds.max.y, point.growth.y) is float upwards)
            {
                ChangeSelected("Change Height", each => Grown(each, new Vector2(0, upwards)));
            }

            if (DoRoll(section, point.roll) is float degrees)
            {
                ChangeSelected("Change Roll", each => Rolled(each, degrees));
            }

            Handles.color = before;
        }

        /// <summary>
        /// A knob on the side of the profile that is further from the path. Returns the change in growth.
        /// </summary>
        private static float? DoGrowth(Vector3 origin, Vector3 unit, float least, float greatest, float growth)
        {
            float side = -least > greatest ? least : greatest;
            return side != 0 && DoKnob(origin, unit * side, 1 + growth) is float factor ? factor - (1 + growth) : null;
        }

        /// <summary>A ring round the path. Returns the change in degrees, clockwise as seen from behind.</summary>
        private static float? DoRoll(in PathSection section, float roll)
        {
            // The ring turns the rotation that it was given when the drag began, so it must be given the whole roll.
            Vector3 axis = Vector3.Cross(section.Up, section.Right).normalized;
            Quaternion given = Quaternion.AngleAxis(roll, axis);
            float size = RingSize * HandleUtility.GetHandleSize(section.Origin);
            EditorGUI.BeginChangeCheck();
            Quaternion turned = Handles.Disc(given, section.Origin, axis, size, false, EditorSnapSettings.rotate);
            return EditorGUI.EndChangeCheck()
                ? Vector3.SignedAngle(given * section.Up, turned * section.Up, axis)
                : null;
        }

        // A growth of -1 is no size at all.
        private static PathPoint Grown(PathPoint point, Vector2 change)
        {
            point.growth = Vector2.Max(point.growth + change, new Vector2(-1, -1));
            return point;
        }

        private static PathPoint Rolled(PathPoint point, float degrees)
        {
            point.roll += degrees;
            return point;
        }

        private void ChangeSelected(string name, Func<PathPoint, PathPoint> change) => Undoable.Change(Path, name, () =>
        {
            foreach (PointId point in Edits.Selected)
            {
                Path.SetPoint(point.Index, change(Path.GetPoint(point.Index)));
            }
        });
    }
}
