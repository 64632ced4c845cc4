using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A region that shares a border with another. Touching at a point is not enough.</summary>
    public readonly struct RegionNeighbor
    {
        public readonly int Region;

        /// <summary>The length of all the border that the two share, in the map's units.</summary>
        public readonly float Length;
    }

    /// <summary>
    /// Regions held by the borders that they share. A <see cref="RegionLayer"/> has one already: make your own for a map
    /// that no component draws. It keeps its own copy of the rings, and one thread may use it at a time.
    /// </summary>
    public sealed unsafe class MapTopology : IDisposable
    {
        private readonly NativeHandle handle;

        /// <param name="snap">Edges that come within this distance of each other are made to meet.</param>
        public MapTopology(in RegionData regions, FillRule fillRule = FillRule.EvenOdd, float snap = 0)
            : this(regions, fillRule, snap, default)
        {
        }

        /// <param name="saved">What <see cref="Save"/> gave. If that was for anything else, it is passed over.</param>
        internal MapTopology(in RegionData regions, FillRule fillRule, float snap, ReadOnlySpan<byte> saved)
        {
            MwMap* map = Regions.CreateMap(regions, fillRule, snap, saved, out int regionCount);
            handle = new NativeHandle(map, Free, nameof(MapTopology));
            RegionCount = regionCount;

            Vector4 sides;
            Context context = Context.ForThread;
            context.Check(NativeMethods.mw_map_bounds(context.Pointer, map, (float*)&sides));
            Bounds = new Rect(sides.x, sides.y, sides.z - sides.x, sides.w - sides.y);
        }

        public int RegionCount { get; }

        /// <summary>The box round the map, in its own x and z.</summary>
        public Rect Bounds { get; }

        /// <summary>Whether the last view showed old bands in place of some that are still to be found.</summary>
        internal bool HasWorkLeft
        {
            get
            {
                using NativeHandle.Lease map = handle.Use();
                uint answer;
                Context context = Context.ForThread;
                context.Check(NativeMethods.mw_map_has_work_left(context.Pointer, (MwMap*)map.Pointer, &answer));
                return answer != 0;
            }
        }

        /// <summary>Replaces a list's contents with a region's neighbours, in rising order.</summary>
        public void GetNeighbors(int region, List<RegionNeighbor> neighbors)
        {
            using NativeHandle.Lease map = handle.Use();
            MwSurroundings found = Surroundings(map, region);
            neighbors.Clear();
            for (int i = 0; i < found.neighbor_count; i++)
            {
                neighbors.Add(((RegionNeighbor*)found.neighbors)[i]);
            }
        }

        /// <summary>The length of the border between two regions, which is 0 unless they are neighbours.</summary>
        public float GetBorderLength(int region, int other)
        {
            using NativeHandle.Lease map = handle.Use();
            MwSurroundings found = Surroundings(map, region);
            for (int i = 0; i < found.neighbor_count; i++)
            {
                if (found.neighbors[i].region == other)
                {
                    return found.neighbors[i].length;
                }
            }

            return 0;
        }

        /// <summary>The length of a region's edge that has no region beyond it. A lake's shore counts.</summary>
        public float GetCoastLength(int region)
        {
            using NativeHandle.Lease map = handle.Use();
            return Surroundings(map, region).coast_length;
        }

        public bool HasCoast(int region) => GetCoastLength(region) > 0;

        /// <summary>
        /// A map with one region for each owner. Where an owner's regions overlap, fill it by the non-zero rule.
        /// </summary>
        /// <param name="owners">The owner of each region, or a negative number to leave it out.</param>
        public RegionMap Merge(ReadOnlySpan<int> owners, int ownerCount)
        {
            CheckOwners(owners);
            using NativeHandle.Lease map = handle.Use();
            MwRegions merged;
            Context context = Context.ForThread;
            fixed (int* ownerData = owners)
            {
                context.Check(NativeMethods.mw_map_merge(
                    context.Pointer, (MwMap*)map.Pointer, ownerData, (uint)ownerCount, &merged));
            }

            return new RegionMap(new RegionData
            {
                Points = new ReadOnlySpan<Vector3>(merged.points, (int)merged.point_count),
                RingOffsets = new ReadOnlySpan<int>(merged.ring_offsets, (int)merged.ring_count + 1),
                RegionOffsets = new ReadOnlySpan<int>(merged.region_offsets, ownerCount + 1),
            });
        }

        public void Dispose() => handle.Dispose();

        internal NativeHandle.Lease Use() => handle.Use();

        /// <summary>Measures the union of some regions, whose numbers rise. The plugin keeps what it finds.</summary>
        internal RegionMeasure Measure(ReadOnlySpan<int> regions, MwRegionStyle placed, in GroundData ground = default)
        {
            using NativeHandle.Lease map = handle.Use();
            RegionMeasure measure;
            Context context = Context.ForThread;
            fixed (int* regionData = regions)
            fixed (float* groundHeights = ground.Heights)
            {
                MwGround nativeGround = ground.ToNative(groundHeights);
                context.Check(NativeMethods.mw_map_measure(
                    context.Pointer,
                    (MwMap*)map.Pointer,
                    (uint*)regionData,
                    (uint)regions.Length,
                    &placed,
                    groundHeights == null ? null : &nativeGround,
                    (MwRegionMeasure*)&measure));
            }

            return measure;
        }

        /// <summary>A built-in colour for each region, which none of its neighbours has.</summary>
        internal Color32[] ChooseColors()
        {
            var colors = new Color32[RegionCount];
            using NativeHandle.Lease map = handle.Use();
            Context context = Context.ForThread;
            fixed (Color32* colorData = colors)
            {
                context.Check(NativeMethods.mw_map_colors(context.Pointer, (MwMap*)map.Pointer, (MwColor*)colorData));
            }

            return colors;
        }

        /// <summary>A built-in colour for each owner, unlike those of the owners that it borders.</summary>
        internal Color32[] ChooseOwnerColors(ReadOnlySpan<int> owners, int ownerCount)
        {
            CheckOwners(owners);
            var colors = new Color32[ownerCount];
            using NativeHandle.Lease map = handle.Use();
            Context context = Context.ForThread;
            fixed (void* ownerData = owners, colorData = colors)
            {
                context.Check(NativeMethods.mw_map_owner_colors(
                    context.Pointer, (MwMap*)map.Pointer, (int*)ownerData, (uint)ownerCount, (MwColor*)colorData));
            }

            return colors;
        }

        /// <summary>The topology and the fills at full detail, as bytes that suit every platform.</summary>
        internal byte[] Save()
        {
            using NativeHandle.Lease map = handle.Use();
            byte* saved;
            uint length;
            Context context = Context.ForThread;
            context.Check(NativeMethods.mw_map_save(context.Pointer, (MwMap*)map.Pointer, &saved, &length));
            return new ReadOnlySpan<byte>(saved, (int)length).ToArray();
        }

        internal void CheckOwners(ReadOnlySpan<int> owners)
        {
            if (owners.Length != RegionCount)
            {
                throw new ArgumentException($"there are {owners.Length} owners for {RegionCount} regions", nameof(owners));
            }
        }

        private static void Free(IntPtr map) => NativeMethods.mw_map_destroy((MwMap*)map);

        private MwSurroundings Surroundings(in NativeHandle.Lease map, int region)
        {
            Regions.CheckRegion(region, RegionCount);
            MwSurroundings found;
            Context context = Context.ForThread;
            context.Check(NativeMethods.mw_map_surroundings(context.Pointer, (MwMap*)map.Pointer, (uint)region, &found));
            return found;
        }
    }
}
