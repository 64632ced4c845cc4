using System;
using System.Collections.Generic;

namespace Meshwright
{
    // Building the fills, and keeping them up to date a region at a time.
    public sealed partial class RegionMesh
    {
        private readonly RegionStyle drawnStyle = new RegionStyle();

        // The regions with objects of their own whose heights have changed.
        private readonly HashSet<int> resized = new HashSet<int>();
        private RegionRange[] ranges = Array.Empty<RegionRange>();

        protected override void Build(MeshBuffer buffer)
        {
            int count = layer.Map.RegionCount;
            layer.Recolored.Clear();
            resized.Clear();
            drawnStyle.CopyFrom(layer.Style);
            Capacity.Reserve(ref ranges, count);
            buffer.AddRegions(Data, drawnStyle, ranges.AsSpan(0, count));
        }

        private void RebuildResizedRegions()
        {
            if (resized.Count == 0)
            {
                return;
            }

            RegionData data = Data;
            foreach (int region in resized)
            {
                BuildRegion(data, region).ApplyTo(Output.GetMesh(region + 1));
                ShowRebuiltPart(region);
            }

            isOverlayStale = true;
            resized.Clear();
        }

        private void RecolorListedRegions()
        {
            if (layer.Recolored.Count == 0)
            {
                return;
            }

            RegionData data = Data;
            foreach (int region in layer.Recolored)
            {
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
                Output.Buffer.ApplyColorsTo(Output.Meshes[0]);
            }

            layer.Recolored.Clear();
        }

        private MeshBuffer BuildRegion(RegionData data, int region)
        {
            MeshBuffer buffer = Output.Begin(Channels);
            data.First = region;
            data.Count = 1;
            buffer.AddRegions(data, drawnStyle, ranges.AsSpan(region, 1));
            return buffer;
        }
    }
}
