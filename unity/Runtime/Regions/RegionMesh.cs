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
        [Tooltip("The slab height of each region. NaN, and those past the end, take the style's.")]
        private List<float> heights = new List<float>();

        [SerializeField]
        [Tooltip(
            "Give each region a child object, with a collider if this object has one. Otherwise the map is one mesh.")]
        private bool separateObjects;

        private readonly RegionStyle drawnStyle = new RegionStyle();

        // The regions with objects of their own whose heights have changed.
        private readonly HashSet<int> resized = new HashSet<int>();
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
                    bool hasOwnHeight = i < heights.Count && !float.IsNaN(heights[i]);
                    allHeights[i] = hasOwnHeight ? heights[i] : layer.Style.height;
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

        /// <summary>Makes one region a slab of its own height. NaN makes it follow the style again.</summary>
        public void SetHeight(int region, float height)
        {
            if (region < 0)
            {
                layer.CheckRegion(region);
            }

            while (heights.Count <= region)
            {
                heights.Add(float.NaN);
            }

            if (heights[region].Equals(height))
            {
                return;
            }

            heights[region] = height;
            if (separateObjects && region < layer.Map.RegionCount && Error == null)
            {
                resized.Add(region);
                RequestUpdate();
            }
            else
            {
                Request(MeshChange.Shape);
            }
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
            layer.CheckRegion(region);
            RegionData data = Data;
            data.First = region;
            data.Count = 1;
            Span<RegionMeasure> measure = stackalloc RegionMeasure[1];
            Regions.Measure(data, layer.Style, measure);
            return measure[0];
        }

        /// <summary>Where a region is in the mesh that holds it.</summary>
        public MeshRange GetRange(int region)
        {
            layer.CheckRegion(region);
            Refresh();
            return region < ranges.Length ? ranges[region].Range : default;
        }

        /// <summary>
        /// The object that draws a region, which is a child when each has its own. It is null for the -1 of a pick
        /// that missed, and for a child that has not been built.
        /// </summary>
        public GameObject GetObject(int region)
        {
            Refresh();
            if ((uint)region >= layer.Map.RegionCount)
            {
                return null;
            }

            if (!separateObjects)
            {
                return gameObject;
            }

            return region < Output.Parts.Count && Output.Parts[region] != null ? Output.Parts[region].gameObject : null;
        }

        protected override void Watch(ChangeWatch watch)
        {
            layer.Style.Watch(watch);
            watch.Shape(separateObjects);
        }

        protected override void Poll()
        {
            SetDirtyIf(layer.PollAsset());
            if (!IsDirty && Error == null)
            {
                RebuildResizedRegions();
                RecolorListedRegions();
            }
        }

        protected override void Build(MeshBuffer buffer)
        {
            int count = layer.Map.RegionCount;
            layer.Recolored.Clear();
            resized.Clear();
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
                BuildRegion(data, region).ApplyTo(Output.GetMesh(region + 1));
            }

            Show(count + 1);
            for (int region = 0; region < count; region++)
            {
                string regionName = layer.Map.GetName(region);
                Output.Parts[region].name = regionName.Length > 0 ? regionName : "Region";
            }
        }

        private protected override bool TryRecolor()
        {
            drawnStyle.CopyFrom(layer.Style);
            layer.RecolorAll();
            RecolorListedRegions();
            return true;
        }

        protected override void OnDisable()
        {
            layer.Invalidate();
            base.OnDisable();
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
                    Output.Buffer.RecolorRegion(data, drawnStyle, ranges[region], layer.GetColor(region));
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
