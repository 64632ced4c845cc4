using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    // Where the map lies in local space, and what lies at a place.
    public sealed partial class RegionMesh
    {
        /// <summary>The part of the map that is fitted to the size, or nothing if there is no size.</summary>
        internal Rect FitArea
        {
            get
            {
                if (!(size > 0))
                {
                    return default;
                }

                Rect area = layer.Map.FitArea.width + layer.Map.FitArea.height > 0 ? layer.Map.FitArea : layer.Topology.Bounds;

                // An empty map keeps its own units.
                return area.width + area.height > 0 ? area : GroundGrid.Grow(area, size / 2);
            }
        }

        internal float Scale => size > 0 ? size / Math.Max(FitArea.width, FitArea.height) : 1;

        internal Vector2 Offset => size > 0 ? FitArea.center * -Scale : default;

        /// <summary>The region straight above or below a point, or -1.</summary>
        public int Pick(Vector3 worldPoint)
        {
            Vector3 point = LocalToMap(transform.InverseTransformPoint(worldPoint));
            return layer.Pick(new Vector2(point.x, point.z));
        }

        /// <summary>Where a point of the map lies in local space. They differ only if <see cref="Size"/> is set.</summary>
        public Vector3 MapToLocal(Vector3 point)
        {
            Vector2 placed = (new Vector2(point.x, point.z) * Scale) + Offset;
            return new Vector3(placed.x, point.y, placed.y);
        }

        /// <summary>The point of the map at a local point.</summary>
        public Vector3 LocalToMap(Vector3 point)
        {
            Vector2 onMap = (new Vector2(point.x, point.z) - Offset) / Scale;
            return new Vector3(onMap.x, point.y, onMap.y);
        }

        /// <summary>The area of a region and a point for its label, in local units.</summary>
        public RegionMeasure Measure(int region)
        {
            layer.CheckRegion(region);
            PollGround();
            RegionData data = Data;

            // The topology has one height at each place, and no inner points, so it cannot give an uneven surface.
            if (ground.IsEmpty && !layer.IsLevel)
            {
                return Regions.MeasureOne(data, layer.Style, region);
            }

            MwRegionStyle style = Regions.Place(layer.Style.Freeze(), data);
            style.height = data.Heights.IsEmpty ? style.height : data.Heights[region];
            return layer.Measure(region, style, data.Ground);
        }

        /// <summary>The same for all of an owner's regions, united, at the style's height.</summary>
        public RegionMeasure MeasureOwner(int owner)
        {
            PollGround();
            RegionData data = Data;
            return layer.MeasureOwner(owner, Regions.Place(layer.Style.Freeze(), data), data.Ground);
        }
    }
}
