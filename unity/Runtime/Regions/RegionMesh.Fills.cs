using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    // Building the fills, and keeping them up to date a region at a time.
    public sealed partial class RegionMesh
    {
        // Each call checks the offsets of the whole map, so this many cost about a whole build, whatever its size.
        private const int MostReshaped = 2048;

        private readonly RegionStyle drawnStyle = new RegionStyle();

        // The regions to build again, each without the others.
        private readonly HashSet<int> reshaped = new HashSet<int>();
        private RegionRange[] ranges = Array.Empty<RegionRange>();

        // Reshaped regions on their way into the map's one mesh.
        private MeshBuffer patch;
        private RegionRange[] patchRanges = Array.Empty<RegionRange>();
        private Splice[] splices = Array.Empty<Splice>();

        // What the fills were built from.
        [NonSerialized]
        private RegionMap drawnMap;

        [NonSerialized]
        private RegionMap drawnRings;

        [NonSerialized]
        private (float Scale, Vector2 Offset) drawnPlace;

        private Color32[] drawnColors = Array.Empty<Color32>();

        [NonSerialized]
        private bool hasNewMap;

        private bool IsWholeBuildQuicker => reshaped.Count > Math.Min(layer.Map.RegionCount / 2, MostReshaped);

        protected override void Build(MeshBuffer buffer) => AddFills(buffer, BeginFills());

        /// <summary>Takes note of what the fills are about to be built from, and returns it.</summary>
        private RegionData BeginFills()
        {
            RegionData data = Data;
            int count = layer.Map.RegionCount;
            layer.Recolored.Clear();
            reshaped.Clear();
            hasNewMap = false;
            drawnStyle.CopyFrom(layer.Style);
            drawnMap = layer.Map;
            drawnRings = layer.SnappedMap;
            drawnPlace = (Scale, Offset);
            Capacity.Reserve(ref drawnColors, count);
            data.Colors.CopyTo(drawnColors);
            Capacity.Reserve(ref ranges, count);
            return data;
        }

        /// <summary>A worker may run it.</summary>
        private void AddFills(MeshBuffer buffer, in RegionData data) =>
            buffer.AddRegions(data, drawnStyle, ranges.AsSpan(0, drawnMap.RegionCount));

        /// <summary>Gives a region's own mesh its part of the whole map's buffer.</summary>
        private void UploadOwnMesh(int region)
        {
            patch ??= new MeshBuffer(Channels);
            patch.Clear();
            patch.Replace(stackalloc[] { new Splice { Source = ranges[region].Range } }, Output.Buffer);
            ranges[region] = new RegionRange(ranges[region], 0, 0);
            Mesh mesh = Output.GetMesh(region + 1);
            patch.ApplyTo(mesh);
            mesh.RecalculateBounds();
        }

        private void OnMapChanged()
        {
            hasNewMap = true;
            RequestUpdate();
        }

        /// <summary>Lists the regions in which a new map differs, or returns false if it is no edit of the drawn one.</summary>
        private bool TryFollowEdit()
        {
            RegionMap map = layer.Map;

            // With no UV size, one texture spans the map, and so every vertex depends on its bounds.
            if (drawnMap == null || !map.IsEditOf(drawnMap) || !(layer.Style.uvSize > 0) || !drawnPlace.Equals((Scale, Offset)))
            {
                return false;
            }

            RegionMap rings = layer.SnappedMap;
            ReadOnlySpan<Color32> colors = layer.ShownColors;
            for (int region = 0; region < colors.Length; region++)
            {
                if (!rings.HasSameRings(drawnRings, region))
                {
                    reshaped.Add(region);
                }
                else if (Setter.Change(ref drawnColors[region], colors[region]))
                {
                    layer.Recolored.Add(region);
                }
            }

            drawnMap = map;
            drawnRings = rings;
            isOverlayStale = true;
            return true;
        }

        private void RebuildReshapedRegions()
        {
            if (reshaped.Count == 0)
            {
                return;
            }

            RegionData data = Data;
            if (separateObjects)
            {
                foreach (int region in reshaped)
                {
                    BuildRegion(data, region).ApplyTo(Output.GetMesh(region + 1));
                    ShowRebuiltPart(region);
                }
            }
            else
            {
                SpliceReshapedRegions(data);
            }

            foreach (int region in reshaped)
            {
                drawnColors[region] = data.Colors[region];
            }

            isOverlayStale = true;
            reshaped.Clear();
        }

        private void SpliceReshapedRegions(RegionData data)
        {
            int regionCount = layer.Map.RegionCount;
            Capacity.Reserve(ref splices, reshaped.Count);
            Capacity.Reserve(ref patchRanges, regionCount);
            patch ??= new MeshBuffer(Channels);
            patch.Clear();
            int count = 0;
            for (int region = 0; region < regionCount; region++)
            {
                if (reshaped.Contains(region))
                {
                    AddRegion(patch, data, region, patchRanges);
                    splices[count++] = new Splice { Old = ranges[region].Range, Source = patchRanges[region].Range };
                }
            }

            MeshBuffer whole = Output.Buffer;
            bool isInPlace = whole.Replace(splices.AsSpan(0, count), patch);
            FollowSplices(regionCount);

            Mesh mesh = Output.GetMesh(0);
            if (isInPlace && PartialUpload.Suits(whole, mesh, patch.VertexCount))
            {
                for (int i = 0; i < count; i++)
                {
                    whole.ApplyRangeTo(mesh, splices[i].New);
                }
            }
            else
            {
                whole.ApplyTo(mesh);
                mesh.RecalculateBounds();
            }

            ShowRebuiltMesh();
        }

        // Brings each region's range up to date.
        private void FollowSplices(int regionCount)
        {
            Splice last = default;
            int count = 0;
            for (int region = 0; region < regionCount; region++)
            {
                if (reshaped.Contains(region))
                {
                    last = splices[count++];
                    ranges[region] = new RegionRange(patchRanges[region], last.New.FirstVertex, last.New.FirstIndex);
                }
                else
                {
                    MeshRange old = ranges[region].Range;
                    ranges[region] =
                        new RegionRange(ranges[region], old.FirstVertex + last.VertexShift, old.FirstIndex + last.IndexShift);
                }
            }
        }

        private void RecolorListedRegions()
        {
            if (layer.Recolored.Count == 0)
            {
                return;
            }

            RegionData data = Data;
            long vertexCount = 0;
            foreach (int region in layer.Recolored)
            {
                drawnColors[region] = data.Colors[region];
                vertexCount += ranges[region].Range.VertexCount;
                if (separateObjects)
                {
                    // The buffer holds only the region that was built last, so this one is built again.
                    BuildRegion(data, region).ApplyColorsTo(Output.Meshes[region + 1]);
                }
                else
                {
                    Output.Buffer.RecolorRegion(data, drawnStyle, ranges[region], data.Colors[region]);
                }
            }

            if (!separateObjects)
            {
                UploadListedColors(vertexCount);
            }

            layer.Recolored.Clear();
        }

        private void UploadListedColors(long vertexCount)
        {
            Mesh mesh = Output.Meshes[0];
            if (!PartialUpload.Suits(Output.Buffer, mesh, vertexCount))
            {
                Output.Buffer.ApplyColorsTo(mesh);
                return;
            }

            foreach (int region in layer.Recolored)
            {
                MeshRange range = ranges[region].Range;
                Output.Buffer.ApplyRangeTo(mesh, new MeshRange(range.FirstVertex, range.VertexCount, 0, 0));
            }
        }

        private MeshBuffer BuildRegion(RegionData data, int region)
        {
            MeshBuffer buffer = Output.Begin(Channels);
            AddRegion(buffer, data, region, ranges);
            return buffer;
        }

        private void AddRegion(MeshBuffer buffer, RegionData data, int region, Span<RegionRange> allRanges)
        {
            data.First = region;
            data.Count = 1;
            buffer.AddRegions(data, drawnStyle, allRanges.Slice(region, 1));
        }
    }
}
