using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Filled regions in the scene, in their object's XZ plane and facing up.</summary>
    [AddComponentMenu("Mesh/Meshwright/Region Mesh")]
    public sealed class RegionMesh : MeshwrightMesh
    {
        [SerializeField]
        private RegionLayer layer = new RegionLayer { Style = { lift = 0.02f } };

        [SerializeField]
        [Tooltip("The slab height of each region. Those past the end take the style's.")]
        private List<float> heights = new List<float>();

        [SerializeField]
        [Tooltip(
            "Give each region a child object, with a collider if this object has one. Otherwise the map is one mesh.")]
        private bool separateObjects;

        private readonly RegionStyle drawnStyle = new RegionStyle();
        private RegionRange[] ranges = Array.Empty<RegionRange>();
        private float[] allHeights = Array.Empty<float>();

        /// <summary>The map, its colours and its style.</summary>
        public RegionLayer Layer
        {
            get
            {
                layer.Changed ??= SetDirty;
                layer.ColorChanged ??= RequestUpdate;
                return layer;
            }
        }

        public bool SeparateObjects
        {
            get => separateObjects;
            set => SetDirtyIf(Setter.Change(ref separateObjects, value));
        }

        protected override MeshChannels Channels => MeshChannels.Scene | MeshChannels.Tangents;

        private RegionData Data
        {
            get
            {
                RegionData data = layer.Data;
                int count = heights.Count == 0 ? 0 : layer.Map.RegionCount;
                Capacity.Reserve(ref allHeights, count);
                for (int i = 0; i < count; i++)
                {
                    allHeights[i] = i < heights.Count ? heights[i] : layer.Style.height;
                }

                data.Heights = allHeights.AsSpan(0, count);
                return data;
            }
        }

        public override void SetDirty()
        {
            layer.Invalidate();
            base.SetDirty();
        }

        /// <summary>Makes one region a slab of its own height.</summary>
        public void SetHeight(int region, float height)
        {
            while (heights.Count <= region)
            {
                heights.Add(layer.Style.height);
            }

            SetDirtyIf(!heights[region].Equals(height));
            heights[region] = height;
        }

        /// <summary>The region straight above or below a point, or -1.</summary>
        public int Pick(Vector3 worldPoint)
        {
            Vector3 point = transform.InverseTransformPoint(worldPoint);
            return layer.Pick(new Vector2(point.x, point.z));
        }

        /// <summary>The area of a region and a point for its label, in local units.</summary>
        public RegionMeasure Measure(int region)
        {
            RegionData data = Data;
            (data.First, data.Count) = (region, 1);
            Span<RegionMeasure> measure = stackalloc RegionMeasure[1];
            Regions.Measure(data, layer.Style, measure);
            return measure[0];
        }

        /// <summary>Where a region is in the mesh that holds it.</summary>
        public MeshRange GetRange(int region)
        {
            Refresh();
            return ranges.AsSpan(0, layer.Map.RegionCount)[region].Range;
        }

        /// <summary>The child that draws a region, when each has its own.</summary>
        public GameObject GetObject(int region)
        {
            Refresh();
            return separateObjects ? Output.Parts[region].gameObject : gameObject;
        }

        protected override void Poll()
        {
            SetDirtyIf(layer.PollAsset());
            if (layer.Recolored.Count == 0 || IsDirty || Error != null)
            {
                return;
            }

            // With an object for each region the buffer holds only the last, so the one region is built again.
            foreach (int region in layer.Recolored)
            {
                if (separateObjects)
                {
                    BuildRegions(Data, region, 1).ApplyColorsTo(Output.Meshes[region + 1]);
                }
                else
                {
                    Output.Buffer.RecolorRegion(layer.Data, drawnStyle, ranges[region], layer.GetColor(region));
                }
            }

            if (!separateObjects)
            {
                Output.Buffer.ApplyColorsTo(Output.Meshes[0]);
            }

            layer.Recolored.Clear();
        }

        protected override void Build(MeshBuffer buffer)
        {
            int count = layer.Map.RegionCount;
            layer.Recolored.Clear();
            drawnStyle.CopyFrom(layer.Style);
            Capacity.Reserve(ref ranges, count);
            buffer.AddRegions(Data, drawnStyle, ranges.AsSpan(0, count));
        }

        private protected override void BuildMeshes()
        {
            RegionData data = Data;
            int count = layer.Map.RegionCount;

            // Building the whole map first finds any fault before a mesh has changed.
            MeshBuffer buffer = Output.Begin(Channels);
            Build(buffer);
            if (!separateObjects)
            {
                buffer.ApplyTo(Output.GetMesh(0));
                Show(1);
                return;
            }

            Output.GetMesh(0).Clear(false);
            for (int region = 0; region < count; region++)
            {
                BuildRegions(data, region, 1).ApplyTo(Output.GetMesh(region + 1));
            }

            Show(count + 1);
            for (int region = 0; region < count; region++)
            {
                string regionName = layer.Map.GetName(region);
                Output.Parts[region].name = regionName.Length > 0 ? regionName : "Region";
            }
        }

        protected override void OnDisable()
        {
            layer.Invalidate();
            base.OnDisable();
        }

        private MeshBuffer BuildRegions(RegionData data, int first, int count)
        {
            MeshBuffer buffer = Output.Begin(Channels);
            (data.First, data.Count) = (first, count);
            buffer.AddRegions(data, drawnStyle, ranges.AsSpan(first, count));
            return buffer;
        }
    }
}
