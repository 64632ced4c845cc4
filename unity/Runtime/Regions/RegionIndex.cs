using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Finds the region under a point, in logarithmic time. It keeps its own copy of the rings.</summary>
    public sealed unsafe class RegionIndex : IDisposable
    {
        private readonly NativeHandle handle;

        public RegionIndex(in RegionData regions, RegionStyle style) =>
            handle = new NativeHandle(Regions.CreateIndex(regions, style), Free, nameof(RegionIndex));

        /// <summary>The topmost region that holds a point's x and z, or -1. Many threads may ask at once.</summary>
        public int Pick(Vector2 point)
        {
            using NativeHandle.Lease index = handle.Share();
            return NativeMethods.mw_region_index_pick((MwRegionIndex*)index.Pointer, point.x, point.y);
        }

        public void Dispose() => handle.Dispose();

        private static void Free(IntPtr index) => NativeMethods.mw_region_index_destroy((MwRegionIndex*)index);
    }
}
