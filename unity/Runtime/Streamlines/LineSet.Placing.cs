using System;
using UnityEngine;

namespace Meshwright
{
    // Moving lines to another origin.
    public sealed partial class LineSet : IPlacedFile
    {
        ReadOnlySpan<Vector3> IPlacedFile.Points => points;

        bool IPlacedFile.IsOfLines => true;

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
