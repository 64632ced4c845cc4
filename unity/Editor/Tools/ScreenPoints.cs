using System;
using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// Finds points and edges by where the Scene view shows them. What is behind its camera is never found.
    /// </summary>
    internal readonly struct ScreenPoints
    {
        // How near the pointer must come, in screen points.
        private const float Reach = 9;

        private readonly Chains chains;
        private readonly PointSpace space;
        private readonly bool hasPerspective;

        public ScreenPoints(Chains chains, PointSpace space)
        {
            this.chains = chains;
            this.space = space;
            hasPerspective = Camera.current != null && !Camera.current.orthographic;
        }

        /// <summary>The rectangle with two opposite corners.</summary>
        public static Rect Between(Vector2 corner, Vector2 opposite)
        {
            Vector2 min = Vector2.Min(corner, opposite);
            return new Rect(min, Vector2.Max(corner, opposite) - min);
        }

        public static Rect Around(Vector2 center, float reach) =>
            Between(center - (Vector2.one * reach), center + (Vector2.one * reach));

        public Vector3 ToWorld(PointId point) => space.ToWorld(chains[point]);

        /// <summary>The points that may be in an area, or start an edge that is.</summary>
        public IEnumerable<PointId> Near(Rect area)
        {
            ScreenPoints screen = this;
            return chains.Search((min, max) => screen.MayOverlap(min, max, area));
        }

        public IEnumerable<PointId> Within(Rect area)
        {
            foreach (PointId point in Near(area))
            {
                if (Project(chains[point]) is Vector2 seen && Overlaps(area, seen, seen))
                {
                    yield return point;
                }
            }
        }

        public PointId? NearestPoint(Vector2 pointer, Func<PointId, bool> isCandidate) =>
            Nearest(pointer, isCandidate, false);

        public PointId? NearestEdge(Vector2 pointer, Func<PointId, bool> isCandidate) =>
            Nearest(pointer, isCandidate, true);

        /// <summary>The place on an edge that is under the pointer, in the points' space.</summary>
        public Vector3 PlaceOn(PointId edge)
        {
            PointId next = chains.After(edge).Value;
            Vector3 start = ToWorld(edge);
            Vector3 end = ToWorld(next);
            Vector3 underPointer = HandleUtility.ClosestPointToPolyLine(start, end);
            float share = Vector3.Distance(start, underPointer) / Vector3.Distance(start, end);

            // Converting the world position back would stray from the edge by the Transform's rounding.
            return chains[edge] + ((chains[next] - chains[edge]) * share);
        }

        private static bool Overlaps(Rect area, Vector2 min, Vector2 max) =>
            max.x >= area.min.x && min.x <= area.max.x && max.y >= area.min.y && min.y <= area.max.y;

        private PointId? Nearest(Vector2 pointer, Func<PointId, bool> isCandidate, bool findsEdges)
        {
            PointId? nearest = null;
            float least = Reach;
            foreach (PointId point in Near(Around(pointer, Reach)).Where(isCandidate))
            {
                float distance = findsEdges ? DistanceToEdge(pointer, point) : DistanceToPoint(pointer, point);
                if (distance < least)
                {
                    nearest = point;
                    least = distance;
                }
            }

            return nearest;
        }

        private float DistanceToPoint(Vector2 pointer, PointId point) =>
            Project(chains[point]) is Vector2 seen ? Vector2.Distance(pointer, seen) : float.PositiveInfinity;

        private float DistanceToEdge(Vector2 pointer, PointId edge) =>
            chains.After(edge) is PointId next && Project(chains[edge]) is Vector2 start
                && Project(chains[next]) is Vector2 end
                ? HandleUtility.DistancePointToLineSegment(pointer, start, end)
                : float.PositiveInfinity;

        private Vector2? Project(Vector3 local)
        {
            Vector3 seen = HandleUtility.WorldToGUIPointWithDepth(space.ToWorld(local));
            return hasPerspective && seen.z <= 0 ? null : new Vector2(seen.x, seen.y);
        }

        private bool MayOverlap(Vector3 min, Vector3 max, Rect area)
        {
            const int Corners = 8;
            Vector2 least = Vector2.one * float.PositiveInfinity;
            Vector2 greatest = Vector2.one * float.NegativeInfinity;
            int cornersSeen = 0;
            for (int corner = 0; corner < Corners; corner++)
            {
                var position = new Vector3(
                    (corner & 1) == 0 ? min.x : max.x,
                    (corner & 2) == 0 ? min.y : max.y,
                    (corner & 4) == 0 ? min.z : max.z);
                if (Project(position) is Vector2 seen)
                {
                    least = Vector2.Min(least, seen);
                    greatest = Vector2.Max(greatest, seen);
                    cornersSeen++;
                }
            }

            // A box that reaches behind the camera may cover any part of the screen.
            return cornersSeen == Corners ? Overlaps(area, least, greatest) : cornersSeen > 0;
        }
    }
}
