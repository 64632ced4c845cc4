using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Where a file lies in its own coordinates, which tells whether two files are of one place. No format that is read
    /// names its coordinate system, so degrees are told from metres by their size, as the readers tell them.
    /// </summary>
    [Serializable]
    internal struct FileSite
    {
        // Files within one cell of the grid on which the readers choose origins are of one place.
        private const float DegreeCell = 1;
        private const float PlainCell = 100_000;

        // The readers give no origin to a file that is nearer to zero than this, unless it is in degrees.
        private const float LeastSurveyReach = 0.4f * PlainCell;

        // Files pass a pole by their rounding, and 180 degrees by a whole turn.
        private const float GreatestLongitude = 540;
        private const float GreatestLatitude = 90.01f;

        [SerializeField]
        private Units units;

        [SerializeField]
        private Vector2 middle;

        [SerializeField]
        private Vector2 halfSize;

        private enum Units
        {
            /// <summary>A drawing, a scan or a model, which is of no place.</summary>
            None = 0,
            Degrees = 1,

            /// <summary>Metres or feet on a grid such as UTM.</summary>
            Survey = 2,
        }

        public readonly bool IsPlace => units != Units.None;

        public static FileSite Of(ReadOnlySpan<Vector3> points, in Placement placement)
        {
            if (points.IsEmpty || !placement.IsSet)
            {
                return default;
            }

            // A scan can have millions of points, and one of them shows that it is of no place.
            if (!placement.MayBeDegrees && Reach(placement.ToFilePlan(points[0])) < LeastSurveyReach)
            {
                return default;
            }

            (Vector3 least, Vector3 greatest) = BoundsOf(points);
            Vector2 middle = placement.ToFilePlan((least + greatest) / 2);
            Vector2 half = Separation(placement.ToFilePlan(greatest), middle, placement);
            var farthest = new Vector2(Math.Abs(middle.x) + half.x, Math.Abs(middle.y) + half.y);
            bool fitsTheGlobe = farthest.x <= GreatestLongitude && farthest.y <= GreatestLatitude;
            Units units = placement.IsProjected || (placement.MayBeDegrees && fitsTheGlobe) ? Units.Degrees
                : Reach(farthest) >= LeastSurveyReach ? Units.Survey
                : Units.None;
            return new FileSite { units = units, middle = middle, halfSize = half };
        }

        public readonly bool HasUnitsOf(in FileSite other) => IsPlace && units == other.units;

        /// <summary>Whether the two overlap, or come within a cell of each other.</summary>
        public readonly bool IsNear(in FileSite other, in Placement placement)
        {
            Vector2 gap = Separation(middle, other.middle, placement) - halfSize - other.halfSize;
            return Math.Max(gap.x, gap.y) <= (units == Units.Degrees ? DegreeCell : PlainCell);
        }

        public readonly float DistanceTo(in FileSite other, in Placement placement) =>
            Separation(middle, other.middle, placement).magnitude;

        private static float Reach(Vector2 position) => Math.Max(Math.Abs(position.x), Math.Abs(position.y));

        // Only in local metres do the two sides of the antimeridian meet.
        private static Vector2 Separation(Vector2 from, Vector2 to, in Placement placement)
        {
            double across = placement.IsInLocalMeters ? Math.IEEERemainder(to.x - from.x, 360) : to.x - from.x;
            return new Vector2((float)Math.Abs(across), Math.Abs(to.y - from.y));
        }

        // A NaN, which is a gap in a line, fails every comparison. Heights are left at zero.
        private static (Vector3 Least, Vector3 Greatest) BoundsOf(ReadOnlySpan<Vector3> points)
        {
            var least = new Vector3(float.MaxValue, 0, float.MaxValue);
            var greatest = new Vector3(float.MinValue, 0, float.MinValue);
            foreach (ref readonly Vector3 point in points)
            {
                least.x = point.x < least.x ? point.x : least.x;
                least.z = point.z < least.z ? point.z : least.z;
                greatest.x = point.x > greatest.x ? point.x : greatest.x;
                greatest.z = point.z > greatest.z ? point.z : greatest.z;
            }

            return least.x <= greatest.x && least.z <= greatest.z ? (least, greatest) : default;
        }
    }
}
