using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Finds the region under a point, in logarithmic time. It keeps its own copy of the rings.</summary>
    public sealed unsafe class RegionIndex : IDisposable
    {
        private MwRegionIndex* index;

        public RegionIndex(in RegionData regions, RegionStyle style) => index = Regions.CreateIndex(regions, style);

        ~RegionIndex() => Free();

        /// <summary>The topmost region that holds a point's x and z, or -1.</summary>
        public int Pick(Vector2 point)
        {
            int region = index != null
                ? NativeMethods.mw_region_index_pick(index, point.x, point.y)
                : throw new ObjectDisposedException(nameof(RegionIndex));
            GC.KeepAlive(this);
            return region;
        }

        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        private void Free()
        {
            if (index != null)
            {
                NativeMethods.mw_region_index_destroy(index);
                index = null;
            }
        }
    }
}
