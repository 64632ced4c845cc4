using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Finds how much of a ground a map can need: the box round each ring, and a strip along each line.</summary>
    internal sealed class RegionArea
    {
        // A mitre reaches four widths.
        private const float BorderReach = 4;

        private readonly ChangeWatch watch = new ChangeWatch();
        private readonly Corridor corridor = new Corridor();
        private MapTopology traced;

        // In the object's space.
        private readonly List<Rect> ringBoxes = new List<Rect>();
        private Rect area;

        /// <summary>The ground under a layer, whose rings are placed in an object's space as the data says.</summary>
        public GroundData Cover(Ground ground, RegionLayer layer, in RegionData rings, Transform space)
        {
            var placing = new Placing { Scale = rings.Scale ?? 1, Offset = rings.Offset };
            float reach = BorderReach * layer.Style.borderWidth;
            watch.Shape(placing);
            foreach (MapLines lines in layer.Lines)
            {
                watch.Shape(RuntimeHelpers.GetHashCode(lines?.Current));
            }

            if (watch.Finish() != MeshChange.None || traced != layer.Topology)
            {
                traced = null;
                corridor.Clear();
                area = placing.Place(layer.Topology.Bounds);
                AddRings(rings, placing);
                foreach (MapLines lines in layer.Lines)
                {
                    AddLines(lines?.Current != null ? lines.InRegisterWith(layer.Map) : default, placing);
                }

                traced = layer.Topology;
            }

            return ground.Under(GroundGrid.Grow(area, reach), space, corridor, reach);
        }

        /// <summary>Adds the regions that can reach into a local area. Returns false if the layer has changed since it was covered.</summary>
        public bool TryListRegions(RegionLayer layer, Rect local, HashSet<int> regions)
        {
            if (traced != layer.Topology)
            {
                return false;
            }

            Rect reached = GroundGrid.Grow(local, BorderReach * layer.Style.borderWidth);
            ReadOnlySpan<int> offsets = layer.Rings.RegionOffsets;
            int region = 0;
            for (int ring = 0; ring < ringBoxes.Count; ring++)
            {
                while (region < layer.Map.RegionCount && (offsets.IsEmpty ? region + 1 : offsets[region + 1]) <= ring)
                {
                    region++;
                }

                if (region < layer.Map.RegionCount && GroundGrid.Meet(ringBoxes[ring], reached))
                {
                    regions.Add(region);
                }
            }

            return true;
        }

        private static ReadOnlySpan<Vector3> Part(ReadOnlySpan<Vector3> points, ReadOnlySpan<int> offsets, int number) =>
            offsets.IsEmpty ? points : points[offsets[number]..offsets[number + 1]];

        private void AddRings(in RegionData rings, Placing placing)
        {
            ringBoxes.Clear();
            for (int ring = 0; ring < rings.RingOffsets.PartCount(); ring++)
            {
                Rect box = GroundGrid.Around(Part(rings.Points, rings.RingOffsets, ring));
                ringBoxes.Add(placing.Place(box));
                corridor.Add(ringBoxes[ring]);
            }
        }

        private void AddLines(in LineData lines, Placing placing)
        {
            for (int line = 0; line < lines.Offsets.PartCount(); line++)
            {
                Vector3? previous = null;
                foreach (Vector3 point in Part(lines.Points, lines.Offsets, line))
                {
                    // A NaN is a gap.
                    if (!float.IsFinite(point.x + point.z))
                    {
                        previous = null;
                        continue;
                    }

                    Rect placed = placing.Place(new Rect(point.x, point.z, 0, 0));
                    var local = new Vector3(placed.min.x, 0, placed.min.y);
                    area = GroundGrid.Union(area, placed);
                    corridor.Add(previous ?? local, local, 0);
                    previous = local;
                }
            }
        }

        private struct Placing
        {
            public float Scale;
            public Vector2 Offset;

            public readonly Rect Place(Rect onMap) => new Rect((onMap.min * Scale) + Offset, onMap.size * Scale);
        }
    }
}
