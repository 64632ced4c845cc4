using System;
using UnityEngine;

namespace Meshwright
{
    // Moving lines to another origin.
    public sealed partial class LineSet : IPlacedFile
    {
        // Along the equator of WGS 84, as for heights that become degrees.
        private const double MetersPerDegree = 111_319.49;

        ReadOnlySpan<Vector3> IPlacedFile.Points => points;

        bool IPlacedFile.IsOfLines => true;

        /// <summary>What multiplies a width in metres: 1, unless the lines are of a town or a track in degrees.</summary>
        internal float FindWidthScale()
        {
            bool isPlaceInDegrees = placement.IsInDegrees && FileSite.Of(points, placement).SuitsLocalMeters;
            return isPlaceInDegrees ? (float)(placement.Scale / MetersPerDegree) : 1;
        }

        IPlacedFile IPlacedFile.WithPlacement(in Placement target)
        {
            var set = (LineSet)MemberwiseClone();
            set.points = placement.Convert(points, target);
            set.placement = placement.MovedTo(target);
            (double x, double y, double z) = target.Origin;
            set.origin = new Vector3((float)x, (float)y, (float)z);
            return set;
        }
    }
}
