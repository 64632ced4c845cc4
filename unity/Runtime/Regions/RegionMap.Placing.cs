using System;
using UnityEngine;

namespace Meshwright
{
    // Moving a map to another origin.
    public sealed partial class RegionMap : IPlacedFile
    {
        ReadOnlySpan<Vector3> IPlacedFile.Points => points;

        bool IPlacedFile.IsOfLines => false;

        IPlacedFile IPlacedFile.WithPlacement(in Placement target)
        {
            RegionMap map = WithRings(Placement.Convert(points, target), ringOffsets, default);
            map.placement = Placement.MovedTo(target);
            map.options.localMeters = target.IsInLocalMeters;
            (map.options.originX, _, map.options.originZ) = target.Origin;
            return map;
        }
    }
}
