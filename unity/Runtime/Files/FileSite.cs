using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Where a file lies in its own coordinates, which tells whether two files are of one place. No format that is read
    /// names its coordinate system, so the readers tell degrees from metres by their size.
    /// </summary>
    [Serializable]
    internal struct FileSite
    {
        // Files within one cell of the grid on which the readers choose origins are of one place.
        private const float DegreeCell = 1;
        private const float PlainCell = 100_000;

        // The readers give no origin to a file that is nearer to zero than this, unless it is in degrees.
        private const float LeastSurveyReach = 0.4f * PlainCell;

        // A place is this many times narrower than its distance from zero. A drawing in a unit square is not.
        private const float Narrow = 8;

        // Over this many degrees from a tangent plane's origin, lengths are still right to about a thousandth.
        private const float TangentPlaneReach = 3;

        // A file is moved from zero only if its middle is this many times as far from there as from its own sides.
        private const float LeastGain = 3;

        // Within this many cells of zero, floats are 5 cm apart at most, and no file need move.
        private const float PreciseCells = 8;

        [SerializeField]
        private Units units;

        [SerializeField]
        private Vector2 middle;

        [SerializeField]
        private Vector2 halfSize;

        [SerializeField]
        private bool isTall;

        private enum Units
        {
            /// <summary>A drawing, a scan or a model, which is of no place.</summary>
            None = 0,
            Degrees = 1,

            /// <summary>Metres or feet on a grid such as UTM.</summary>
            Survey = 2,
        }

        public readonly bool IsPlace => units != Units.None;

        /// <summary>Whether the file's heights, in metres, would dwarf its size in degrees, as those of a GPS track do.</summary>
        public readonly bool IsTall => isTall;

        /// <summary>Whether the file is in degrees, and small enough for local metres to suit it.</summary>
        public readonly bool SuitsLocalMeters =>
            units == Units.Degrees && Reach(halfSize) <= TangentPlaneReach && Narrow * Reach(halfSize) < Reach(middle);

        public readonly Vector2 Middle => middle;

        public static FileSite Of(ReadOnlySpan<Vector3> points, in Placement placement)
        {
            if (points.IsEmpty || !placement.IsSet)
            {
                return default;
            }

            // A scan can have millions of points, and one of them shows that it is of no place.
            if (!placement.IsGeographic && Reach(placement.ToFilePlan(points[0])) < LeastSurveyReach)
            {
                return default;
            }

            (Vector3 least, Vector3 greatest) = BoundsOf(points);
            Vector2 middle = placement.ToFilePlan((least + greatest) / 2);
            Vector2 half = Separation(placement.ToFilePlan(greatest), middle, placement);
            var farthest = new Vector2(Math.Abs(middle.x) + half.x, Math.Abs(middle.y) + half.y);
            Units units = placement.IsGeographic ? Units.Degrees
                : Reach(farthest) >= LeastSurveyReach ? Units.Survey
                : Units.None;
            double tallest = Math.Max(Math.Abs(placement.ToFile(least).z), Math.Abs(placement.ToFile(greatest).z));
            bool isTall = units == Units.Degrees && tallest > 2 * Reach(half);
            return new FileSite { units = units, middle = middle, halfSize = half, isTall = isTall };
        }

        /// <summary>
        /// The placement for a file that has none to follow. A reader leaves a country at zero, where floats can hold the
        /// country but not the towns that will take its origin. So it gets the corner of the grid nearest to its middle.
        /// </summary>
        public readonly Placement BringNear(in Placement read)
        {
            bool isAtZero = read.IsAutomatic && !read.IsInLocalMeters && read.Origin == (0, 0, 0);
            float preciseReach = PreciseCells * (units == Units.Degrees ? DegreeCell : PlainCell);
            if (!isAtZero || Reach(middle) < Math.Max(preciseReach, LeastGain * Reach(halfSize)))
            {
                return read;
            }

            Vector3 local = read.FromFilePlan(middle);
            double cell = read.IsInDegrees ? DegreeCell : PlainCell;
            return read.WithOrigin(Math.Round(local.x / cell) * cell, Math.Round(local.z / cell) * cell);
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

        // A NaN, which is a gap in a line, fails every comparison.
        private static (Vector3 Least, Vector3 Greatest) BoundsOf(ReadOnlySpan<Vector3> points)
        {
            var least = Vector3.one * float.MaxValue;
            var greatest = Vector3.one * float.MinValue;
            foreach (ref readonly Vector3 point in points)
            {
                least.x = point.x < least.x ? point.x : least.x;
                least.y = point.y < least.y ? point.y : least.y;
                least.z = point.z < least.z ? point.z : least.z;
                greatest.x = point.x > greatest.x ? point.x : greatest.x;
                greatest.y = point.y > greatest.y ? point.y : greatest.y;
                greatest.z = point.z > greatest.z ? point.z : greatest.z;
            }

            return least.x <= greatest.x && least.z <= greatest.z ? (least, greatest) : default;
        }
    }
}
