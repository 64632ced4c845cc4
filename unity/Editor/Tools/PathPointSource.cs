using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>A path's own points, as one chain.</summary>
    internal sealed class PathPointSource : PointSource
    {
        private readonly PathMesh path;
        private readonly List<Vector3> positions = new List<Vector3>();

        // They are found when a gesture first needs them, and forgotten when it ends.
        private PathJoints joints;
        private bool hasMoved;

        public PathPointSource(PathMesh path) => this.path = path;

        public override Component Owner => path;

        private PathJoints Joints => joints ??= new PathJoints(path);

        public override void Read(Chains chains, bool isDragging)
        {
            joints = isDragging ? joints : null;
            positions.Clear();
            foreach (PathPoint point in path.Points)
            {
                positions.Add(point.position);
            }

            chains.Add(positions.ToSpan(), path.Style.closed);
        }

        public override bool Carries(Transform other) => base.Carries(other) || joints?.Carries(other) == true;

        public override Vector3? FindJoint(Vector2 pointer) => Joints.FindUnder(pointer);

        public override void BeginMove(IEnumerable<PointId> points, bool parts) =>
            Joints.Hold(points.Select(point => point.Index), parts);

        public override void Move(PointId point, Vector3 position)
        {
            PathPoint moved = path.Points[point.Index];
            moved.position = position;
            path.Points[point.Index] = moved;
            hasMoved = true;
        }

        public override void Insert(PointId point, Vector3 position)
        {
            List<PathPoint> points = path.Points;
            if (points.Count == 0)
            {
                points.Add(new PathPoint(position));
                return;
            }

            int last = points.Count - 1;
            PathPoint before = points[point.Index > 0 ? point.Index - 1 : 0];
            PathPoint after = points[point.Index <= last ? point.Index : path.Style.closed ? 0 : last];
            points.Insert(point.Index, Between(before, after, position));
        }

        public override void Remove(PointId point) => path.Points.RemoveAt(point.Index);

        public override void Commit()
        {
            if (hasMoved)
            {
                joints?.Follow();
            }

            hasMoved = false;
            path.SetDirty();
        }

        // The point takes the size, roll and colour that the path had there, so that inserting it changes no look.
        private static PathPoint Between(PathPoint before, PathPoint after, Vector3 position)
        {
            float behind = Vector3.Distance(before.position, position);
            float share = behind > 0 ? behind / (behind + Vector3.Distance(position, after.position)) : 0;
            return new PathPoint(position)
            {
                growth = before.growth + ((after.growth - before.growth) * share),
                roll = Mathf.Lerp(before.roll, after.roll, share),
                tinted = before.tinted || after.tinted,
                tint = Color.Lerp(TintOf(before), TintOf(after), share),
            };
        }

        private static Color TintOf(PathPoint point) => point.tinted ? point.tint : Color.white;
    }
}
