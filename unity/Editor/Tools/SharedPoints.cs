using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Finds what the rings of a map have in common, seen from above.</summary>
    internal static class SharedPoints
    {
        // A point that was put on an edge misses it by rounding: a few units in the last place of its coordinates.
        private const float Rounding = 5e-7f;

        /// <summary>The points within a distance of a position.</summary>
        public static IEnumerable<PointId> At(Chains rings, Vector3 position, float snap) =>
            Near(rings, position, snap).Where(point => Vector2.Distance(Plan(rings[point]), Plan(position)) <= snap);

        /// <summary>
        /// The edges that pass through a position without ending there, each with its own height there.
        /// </summary>
        public static IEnumerable<(PointId Edge, Vector3 Position)> EdgesThrough(
            Chains rings, Vector3 position, float snap)
        {
            Vector2 sought = Plan(position);
            foreach (PointId edge in Near(rings, position, snap + (Rounding * sought.magnitude)))
            {
                if (rings.After(edge) is not PointId next)
                {
                    continue;
                }

                Vector2 start = Plan(rings[edge]);
                Vector2 end = Plan(rings[next]);
                float reach = snap + (Rounding * Mathf.Max(start.magnitude, end.magnitude));
                float share = Vector2.Dot(sought - start, end - start) / Vector2.Dot(end - start, end - start);
                bool isAtAnEnd = Vector2.Distance(sought, start) <= reach || Vector2.Distance(sought, end) <= reach;
                if (!isAtAnEnd && share > 0 && share < 1
                    && Vector2.Distance(sought, start + ((end - start) * share)) <= reach)
                {
                    float height = Mathf.Lerp(rings[edge].y, rings[next].y, share);
                    yield return (edge, new Vector3(position.x, height, position.z));
                }
            }
        }

        private static Vector2 Plan(Vector3 point) => new Vector2(point.x, point.z);

        private static IEnumerable<PointId> Near(Chains rings, Vector3 position, float reach) =>
            rings.Search((min, max) => position.x >= min.x - reach && position.x <= max.x + reach
                && position.z >= min.z - reach && position.z <= max.z + reach);
    }
}
