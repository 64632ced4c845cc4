using System;
using UnityEngine;

namespace Meshwright
{
    // Moving a map to another origin.
    public sealed partial class RegionMap : IPlacedFile
    {
        ReadOnlySpan<Vector3> IPlacedFile.Points => points;

        IPlacedFile IPlacedFile.WithPlacement(in Placement target)
        {
            RegionMap map = WithRings(Placement.Convert(points, target), ringOffsets);
            map.placement = Placement.WithOriginOf(target);
            (map.options.originX, _, map.options.originZ) = target.Origin;
            return map;
        }
    }
}
