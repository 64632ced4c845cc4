using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Regions, each made of rings. Each span but the points may be empty.</summary>
    public ref struct RegionData
    {
        /// <summary>The points of all the rings. Each keeps its y as its height.</summary>
        public ReadOnlySpan<Vector3> Points;

        /// <summary>
        /// The point at which each ring starts, and the last one ends. With none, the points are one ring.
        /// </summary>
        public ReadOnlySpan<int> RingOffsets;

        /// <summary>
        /// The ring at which each region starts, and the last one ends. With none, each ring is a region.
        /// </summary>
        public ReadOnlySpan<int> RegionOffsets;

        /// <summary>The colours that regions take in turn. With none, they take the built-in palette.</summary>
        public ReadOnlySpan<Color32> Colors;

        /// <summary>The slab height of each region.</summary>
        public ReadOnlySpan<float> Heights;

        /// <summary>Lays the regions in XY, with each point's z as its y.</summary>
        public bool OnCanvas;

        /// <summary>Multiplies each point's x and z, before <see cref="Offset"/> is added.</summary>
        public float? Scale;
        public Vector2 Offset;

        /// <summary>The first region to use, so that a map can be split over jobs or meshes.</summary>
        public int First;

        /// <summary>The number of regions to use, or null for all the rest.</summary>
        public int? Count;
    }

    /// <summary>Where one region is in a buffer.</summary>
    public readonly struct RegionRange
    {
        public readonly MeshRange Range;

        // The plugin's count of the vertices on each row.
        private readonly int row0, row1, row2, row3;
    }

    /// <summary>What one region measures.</summary>
    public readonly struct RegionMeasure
    {
        /// <summary>Its area in plan.</summary>
        public readonly double Area;

        /// <summary>A point on its top, well inside it.</summary>
        public readonly Vector3 Label;
    }

    /// <summary>Builds and queries filled regions.</summary>
    public static unsafe class Regions
    {
        private enum Task
        {
            Build,
            Measure,
            Index,
        }

        /// <param name="ranges">Empty, or takes where each region is, for <see cref="RecolorRegion"/>.</param>
        public static void AddRegions(
            this MeshBuffer buffer, in RegionData regions, RegionStyle style, Span<RegionRange> ranges = default)
        {
            fixed (void* results = ranges)
            {
                Run(Task.Build, regions, style, buffer, results, ranges.Length);
            }
        }

        /// <summary>
        /// Changes the fill of one region without triangulating it again. Pass the data and the style that built it.
        /// </summary>
        public static void RecolorRegion(
            this MeshBuffer buffer, in RegionData regions, RegionStyle style, RegionRange range, Color32 color)
        {
            MwRegionStyle native = style.ToNative(regions);
            buffer.Check(NativeMethods.mw_region_recolor(
                buffer.NativeContext, &native, (MwRegionRange*)&range, (MwColor*)&color, buffer.Native));
        }

        /// <summary>Writes the area and a label point of each region.</summary>
        public static void Measure(in RegionData regions, RegionStyle style, Span<RegionMeasure> measures)
        {
            fixed (void* results = measures)
            {
                Run(Task.Measure, regions, style, null, results, measures.Length);
            }
        }

        /// <summary>The colour that the built-in palette gives to a region.</summary>
        public static Color32 PaletteColor(int region)
        {
            Plugin.Require();
            Color32 color;
            NativeMethods.mw_region_palette((uint)region, (MwColor*)&color);
            return color;
        }

        internal static MwRegionIndex* CreateIndex(in RegionData regions, RegionStyle style)
        {
            MwRegionIndex* index;
            Run(Task.Index, regions, style, null, &index, 0);
            return index;
        }

        private static void Run(
            Task task, in RegionData regions, RegionStyle style, MeshBuffer buffer, void* results, int resultCount)
        {
            uint rings = regions.RingOffsets.PartCount();
            uint count = regions.RegionOffsets.IsEmpty ? rings : regions.RegionOffsets.PartCount();
            uint after = Conversions.PartsAfter(count, regions.First, regions.Count);
            Context.CheckLength(nameof(regions.Heights), regions.Heights.Length, (int)count);
            Context.CheckLength(nameof(results), resultCount, (int)(count - after) - regions.First);
            int* whole = stackalloc int[] { 0, regions.Points.Length };
            fixed (void* points = regions.Points, ringOffsets = regions.RingOffsets,
                regionOffsets = regions.RegionOffsets, colors = regions.Colors, heights = regions.Heights)
            {
                var native = new MwRegions
                {
                    points = (float*)points,
                    ring_offsets = (uint*)(ringOffsets == null ? whole : ringOffsets),
                    region_offsets = (uint*)regionOffsets,
                    colors = (MwColor*)colors,
                    heights = (float*)heights,
                    ranges = task == Task.Build ? (MwRegionRange*)results : null,
                    point_count = (uint)regions.Points.Length,
                    ring_count = rings,
                    region_count = count,
                    color_count = (uint)regions.Colors.Length,
                    skip_first = (uint)regions.First,
                    skip_last = after,
                    style = style.ToNative(regions),
                };
                if (task == Task.Build)
                {
                    while (buffer.MustRetry(
                        NativeMethods.mw_regions_build(buffer.NativeContext, &native, 1, buffer.Native)))
                    {
                    }

                    return;
                }

                // A map can be large, so its scratch memory is not left with the thread.
                using var context = new Context();
                context.Check(task == Task.Measure
                    ? NativeMethods.mw_regions_measure(context.Pointer, &native, (MwRegionMeasure*)results)
                    : NativeMethods.mw_region_index_create(context.Pointer, &native, (MwRegionIndex**)results));
            }
        }
    }
}
