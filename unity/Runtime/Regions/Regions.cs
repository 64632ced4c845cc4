using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Regions, each made of rings. Each span but the points may be empty.</summary>
    public ref struct RegionData
    {
        /// <summary>The points of all the rings. Each keeps its y as its height. A ring of one is an inner point.</summary>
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

        /// <summary>What the regions lie on. Their points' own heights then count for nothing.</summary>
        public GroundData Ground;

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

        /// <summary>The same region, somewhere else in a buffer.</summary>
        internal RegionRange(in RegionRange region, int firstVertex, int firstIndex)
        {
            this = region;
            Range = new MeshRange(firstVertex, region.Range.VertexCount, firstIndex, region.Range.IndexCount);
        }
    }

    /// <summary>What one region measures.</summary>
    public readonly struct RegionMeasure
    {
        /// <summary>Its area in plan.</summary>
        public readonly double Area;

        /// <summary>A point on its top, about as far from its edge as any.</summary>
        public readonly Vector3 Label;
    }

    /// <summary>Builds and queries filled regions.</summary>
    public static unsafe class Regions
    {
        /// <param name="ranges">Empty, or takes where each region is, for <see cref="RecolorRegion"/>.</param>
        public static void AddRegions(
            this MeshBuffer buffer, in RegionData regions, RegionStyle style, Span<RegionRange> ranges = default)
        {
            Argument.RequireStyle(style);
            using MeshBuffer.Lease lease = buffer.Use();
            fixed (MeshTarget* target = &buffer.Target)
            fixed (RegionRange* rangeData = ranges)
            {
                var call = new SharedBuildCall { Alone = { Target = target, Ranges = rangeData, RangeCount = ranges.Length } };
                while (buffer.MustRetry(Call(regions, style.Freeze(), call)))
                {
                }
            }
        }

        /// <param name="ranges">Empty, or takes where each region is.</param>
        public static BuildResult AddRegions(
            this ref MeshTarget target,
            in RegionData regions,
            in RegionStyle.Frozen style,
            Span<RegionRange> ranges = default)
        {
            fixed (MeshTarget* pinned = &target)
            fixed (RegionRange* rangeData = ranges)
            {
                var call = new BuildCall { Target = pinned, Ranges = rangeData, RangeCount = ranges.Length };
                return Call(regions, style, call);
            }
        }

        /// <summary>
        /// Changes the fill of one region without triangulating it again. Pass the data and the style that built it.
        /// </summary>
        public static void RecolorRegion(
            this MeshBuffer buffer, in RegionData regions, RegionStyle style, RegionRange range, Color32 color)
        {
            Argument.RequireStyle(style);
            MwRegionStyle native = Place(style.Freeze(), regions);
            using MeshBuffer.Lease lease = buffer.Use();
            fixed (MeshTarget* target = &buffer.Target)
            {
                MwStatus status = NativeMethods.mw_region_recolor(
                    target->Context, &native, (MwRegionRange*)&range, (MwColor*)&color, &target->Mesh);
                new BuildResult(status).ThrowIfFailed(target->Context);
            }
        }

        /// <summary>Writes the area and a label point of each region.</summary>
        public static void Measure(in RegionData regions, RegionStyle style, Span<RegionMeasure> measures)
        {
            Argument.RequireStyle(style);
            // A map can be large, so its scratch memory is not left with the thread. But a label asks for one region
            // in every frame, which must make no garbage.
            using Context own = measures.Length > 1 ? new Context() : null;
            Context context = own ?? Context.ForThread;
            fixed (RegionMeasure* measureData = measures)
            {
                var call = new MeasureCall { Context = context, Measures = measureData, Count = measures.Length };
                context.Check(Call(regions, style.Freeze(), call));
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
            Argument.RequireStyle(style);
            using var context = new Context();
            MwRegionIndex* index = null;
            context.Check(Call(regions, style.Freeze(), new IndexCall { Context = context, Index = &index }));
            return index;
        }

        internal static MwMap* CreateMap(
            in RegionData regions, FillRule rule, float snap, ReadOnlySpan<byte> saved, out int regionCount)
        {
            MwMap* map = null;
            int count = 0;
            var style = new RegionStyle { fillRule = rule };
            Context context = Context.ForThread;
            fixed (byte* savedData = saved)
            {
                var call = new MapCall
                {
                    Context = context,
                    Snap = snap,
                    Saved = savedData,
                    SavedLength = (uint)saved.Length,
                    Map = &map,
                    RegionCount = &count,
                };
                context.Check(Call(regions, style.Freeze(), call));
            }

            regionCount = count;
            return map;
        }

        internal static RegionMeasure MeasureOne(RegionData regions, RegionStyle style, int region)
        {
            regions.First = region;
            regions.Count = 1;
            Span<RegionMeasure> measure = stackalloc RegionMeasure[1];
            Measure(regions, style, measure);
            return measure[0];
        }

        internal static void CheckRegion(int region, int count)
        {
            if ((uint)region >= count)
            {
                throw new ArgumentOutOfRangeException(nameof(region), $"region {region} is not among the map's {count}");
            }
        }

        internal static MwRegionStyle Place(in RegionStyle.Frozen style, in RegionData regions)
        {
            MwRegionStyle native = style.Native;
            native.plane = regions.OnCanvas ? MwPlane.Canvas : MwPlane.Ground;
            native.scale = regions.Scale ?? 1;
            *(Vector2*)native.offset = regions.Offset;
            return native;
        }

        private static int SelectedCount(MwRegions* regions) =>
            (int)(regions->region_count - regions->skip_first - regions->skip_last);

        private static BuildResult Call<TCall>(in RegionData regions, in RegionStyle.Frozen style, TCall call)
            where TCall : struct, IPluginCall<MwRegions>
        {
            uint ringCount = regions.RingOffsets.PartCount();
            uint regionCount = regions.RegionOffsets.IsEmpty ? ringCount : regions.RegionOffsets.PartCount();
            BuildResult check = regions.Ground.Check(BuildResult.Ok)
                .RequireSelection(regionCount, regions.First, regions.Count, out uint regionsAfter)
                .Require(InputArray.Heights, regions.Heights.Length, (int)regionCount);
            if (!check.Succeeded)
            {
                return check;
            }

            int* oneRing = stackalloc int[] { 0, regions.Points.Length };
            fixed (void* points = regions.Points, colors = regions.Colors, heights = regions.Heights)
            fixed (void* ringOffsets = regions.RingOffsets, regionOffsets = regions.RegionOffsets)
            fixed (float* groundHeights = regions.Ground.Heights)
            {
                MwGround ground = groundHeights == null ? default : regions.Ground.ToNative(groundHeights);
                var native = new MwRegions
                {
                    points = (float*)points,
                    ring_offsets = (uint*)(ringOffsets == null ? oneRing : ringOffsets),
                    region_offsets = (uint*)regionOffsets,
                    colors = (MwColor*)colors,
                    heights = (float*)heights,
                    ground = groundHeights == null ? null : &ground,
                    point_count = (uint)regions.Points.Length,
                    ring_count = ringCount,
                    region_count = regionCount,
                    color_count = (uint)regions.Colors.Length,
                    skip_first = (uint)regions.First,
                    skip_last = regionsAfter,
                    style = Place(style, regions),
                };
                return call.Invoke(&native);
            }
        }

        private struct BuildCall : IPluginCall<MwRegions>
        {
            public MeshTarget* Target;
            public RegionRange* Ranges;
            public int RangeCount;

            public BuildResult Invoke(MwRegions* description)
            {
                BuildResult check = AskForRanges(description);
                return check.Succeeded && Target->TryBegin(out check)
                    ? Target->End(NativeMethods.mw_regions_build(Target->Context, description, 1, &Target->Mesh))
                    : check;
            }

            public readonly BuildResult AskForRanges(MwRegions* description)
            {
                description->ranges = (MwRegionRange*)Ranges;
                return BuildResult.Ok.Require(InputArray.Ranges, RangeCount, SelectedCount(description));
            }
        }

        /// <summary>Shares a large build with Unity's workers, if this thread can. Burst cannot compile it.</summary>
        private struct SharedBuildCall : IPluginCall<MwRegions>
        {
            // Fewer than these take less than half a millisecond, which is too little to wake workers for.
            private const int LeastPoints = 20_000;
            private const int LeastGroundHeights = 16_000;

            public BuildCall Alone;

            public BuildResult Invoke(MwRegions* description) =>
                IsLarge(description) && Workers.CanHelp && Alone.AskForRanges(description).Succeeded
                    ? Team.Build(Alone.Target, description, (context, team, regions, mesh) =>
                        NativeMethods.mw_regions_share(context, team, (MwRegions*)regions, mesh))
                    : Alone.Invoke(description);

            private static bool IsLarge(MwRegions* regions)
            {
                long selected = SelectedCount(regions);
                long heights = regions->ground == null ? 0 : (long)regions->ground->columns * regions->ground->rows;
                return selected > 1 && (regions->point_count * selected / regions->region_count >= LeastPoints
                    || heights * selected / regions->region_count >= LeastGroundHeights);
            }
        }

        private struct MeasureCall : IPluginCall<MwRegions>
        {
            public Context Context;
            public RegionMeasure* Measures;
            public int Count;

            public BuildResult Invoke(MwRegions* description)
            {
                BuildResult check = BuildResult.Ok.Require(InputArray.Measures, Count, SelectedCount(description));
                return check.Succeeded
                    ? new BuildResult(
                        NativeMethods.mw_regions_measure(Context.Pointer, description, (MwRegionMeasure*)Measures))
                    : check;
            }
        }

        private struct MapCall : IPluginCall<MwRegions>
        {
            public Context Context;
            public float Snap;
            public byte* Saved;
            public uint SavedLength;
            public MwMap** Map;
            public int* RegionCount;

            public BuildResult Invoke(MwRegions* description)
            {
                *RegionCount = (int)description->region_count;
                return new BuildResult(
                    NativeMethods.mw_map_load(Context.Pointer, description, Snap, Saved, SavedLength, Map));
            }
        }

        private struct IndexCall : IPluginCall<MwRegions>
        {
            public Context Context;
            public MwRegionIndex** Index;

            public BuildResult Invoke(MwRegions* description) =>
                new BuildResult(NativeMethods.mw_region_index_create(Context.Pointer, description, Index));
        }
    }
}
