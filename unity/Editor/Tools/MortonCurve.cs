using System;
using System.Linq;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>The Z-order curve, along which points that are near each other mostly stay near.</summary>
    internal static class MortonCurve
    {
        private const int BitsPerAxis = 10;

        /// <summary>How far along the curve through their bounding cube each point is. One that is not finite gets 0.</summary>
        public static int[] PlacesOf(Vector3[] points)
        {
            Vector3 min = Vector3.one * float.PositiveInfinity;
            Vector3 max = -min;
            foreach (Vector3 point in points.Where(Chains.IsFinite))
            {
                min = Vector3.Min(min, point);
                max = Vector3.Max(max, point);
            }

            Vector3 size = max - min;
            float side = Math.Max(size.x, Math.Max(size.y, size.z));
            return Array.ConvertAll(points, point => side > 0 && Chains.IsFinite(point) ? PlaceOf((point - min) / side) : 0);
        }

        // Interleaves the bits of a point of the unit cube.
        private static int PlaceOf(Vector3 point)
        {
            int place = 0;
            for (int axis = 0; axis < 3; axis++)
            {
                int cell = (int)(point[axis] * ((1 << BitsPerAxis) - 1));
                for (int bit = 0; bit < BitsPerAxis; bit++)
                {
                    place |= ((cell >> bit) & 1) << ((3 * bit) + axis);
                }
            }

            return place;
        }
    }
}
