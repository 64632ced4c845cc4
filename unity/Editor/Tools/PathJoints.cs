using System.Collections.Generic;
using System.Linq;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// Where other paths meet the one that is edited, for the length of one gesture. Nothing is saved: paths are joined
    /// wherever their points coincide.
    /// </summary>
    internal sealed class PathJoints
    {
        // Points are one if they are within this share of the path's width, which forgives placing by eye.
        private const float JoinedShare = 0.05f;

        private readonly PathMesh path;
        private readonly PathMesh[] others;

        // A chain for each of the others, in the edited path's space.
        private readonly Chains chains = new Chains();

        // Each point that follows one of the edited path's, and how far from that one it lies.
        private readonly List<(PathMesh Path, int Index, int Leader, Vector3 Gap)> followers =
            new List<(PathMesh, int, int, Vector3)>();

        private readonly HashSet<PathMesh> carried = new HashSet<PathMesh>();

        public PathJoints(PathMesh path)
        {
            this.path = path;
            others = StageUtility.GetCurrentStageHandle().FindComponentsOfType<PathMesh>()
                .Where(other => other != path && other.isActiveAndEnabled && other.Source == PathSource.Points).ToArray();
            chains.BeginReading();
            foreach (PathMesh other in others)
            {
                chains.Add(
                    other.Points.Select(point => Convert(point.position, other, path)).ToArray(), other.Style.closed);
            }

            chains.EndReading();
        }

        /// <summary>Whether an object is a path that follows the edited one.</summary>
        public bool Carries(Transform other) => other.TryGetComponent(out PathMesh found) && carried.Contains(found);

        /// <summary>Another path's point under the pointer, or else the place on a straight leg, or null.</summary>
        public Vector3? FindUnder(Vector2 pointer)
        {
            var screen = new ScreenPoints(chains, new PointSpace(path.transform));
            bool Stays(PointId point) => !carried.Contains(others[point.Chain]);
            bool IsStraight(PointId edge) => Stays(edge) && others[edge.Chain].Style.smoothing == 0;
            return screen.NearestPoint(pointer, Stays) is PointId nearest ? chains[nearest]
                : screen.NearestEdge(pointer, IsStraight) is PointId leg ? screen.PlaceOn(leg)
                : null;
        }

        /// <summary>Finds what must follow some of the edited path's points, which is nothing if they part from it.</summary>
        public void Hold(IEnumerable<int> points, bool parts)
        {
            followers.Clear();
            carried.Clear();
            var leaders = new HashSet<int>(parts ? Enumerable.Empty<int>() : points);
            ILookup<Vector3, int> ownPoints = Enumerable.Range(0, path.PointCount).Where(index => !leaders.Contains(index))
                .ToLookup(index => path.Points[index].position);
            foreach (int leader in leaders)
            {
                // A path can meet itself, as the loop at the end of a road does.
                Vector3 position = path.Points[leader].position;
                followers.AddRange(ownPoints[position].Select(index => (path, index, leader, Vector3.zero)));

                // A path whose points are denser than the reach gives only its nearest, and any copies of that.
                float reach = JoinedShare * path.Style.width * (1 + path.Points[leader].growth.x);
                float Distance(PointId point) => Vector3.Distance(chains[point], position);
                foreach (IGrouping<int, PointId> near in SharedPoints.At(chains, position, reach)
                    .Where(point => Distance(point) <= reach).GroupBy(point => point.Chain))
                {
                    float least = near.Min(Distance);
                    followers.AddRange(near.Where(point => Distance(point) == least)
                        .Select(point => (others[near.Key], point.Index, leader, chains[point] - position)));
                    carried.Add(others[near.Key]);
                }
            }
        }

        /// <summary>Brings each follower up to its leader.</summary>
        public void Follow()
        {
            foreach ((PathMesh other, int index, int leader, Vector3 gap) in followers)
            {
                PathPoint moved = other.GetPoint(index);
                moved.position = Convert(path.Points[leader].position + gap, path, other);
                Undoable.Change(other, "Move Points", () => other.SetPoint(index, moved));
            }
        }

        private static Vector3 Convert(Vector3 point, PathMesh from, PathMesh to) =>
            from == to ? point : to.transform.InverseTransformPoint(from.transform.TransformPoint(point));
    }
}
