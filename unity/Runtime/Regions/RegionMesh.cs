using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Filled regions in the scene, in their object's XZ plane and facing up.</summary>
    [AddComponentMenu("Mesh/Meshwright/Region Mesh")]
    [Icon(PackagePaths.Icons + "Regions.png")]
    [ManualPage("regions")]
    public sealed partial class RegionMesh : LinedUpMesh, ISerializationCallbackReceiver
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

        [SerializeField]
        [Min(0)]
        [Tooltip("The length of the map's longer side, in local units, with its middle at the origin. 0 leaves it as it is.")]
        private float size;

        [SerializeField]
        [Min(0)]
        [Tooltip("The width in pixels of the lines between regions. Their colour is the style's border colour.")]
        private float borderPixels = 1;

        // False only in what 0.1.0 saved.
        [SerializeField]
        [HideInInspector]
        private bool knowsBorderPixels;

        [SerializeField]
        private Ground ground = new Ground();

        private readonly RegionArea groundArea = new RegionArea();
        private float[] allHeights = Array.Empty<float>();

        /// <summary>The map, its colours, its owners and its styles.</summary>
        public RegionLayer Layer
        {
            get
            {
                layer.Changed ??= SetDirty;
                layer.ColorChanged ??= RequestUpdate;
                layer.BordersChanged ??= OnBordersChanged;
                layer.MapChanged ??= OnMapChanged;
                layer.Place ??= PlaceMap;
                return layer;
            }
        }

        /// <summary>What the regions lie on. Their points' own heights then count for nothing.</summary>
        public Ground Ground => ground;

        public bool SeparateObjects
        {
            get => separateObjects;
            set => SetDirtyIf(Setter.Change(ref separateObjects, value));
        }

        /// <summary>
        /// The length of the map's longer side, in local units, with its middle at the origin. 0 leaves the map in its own
        /// units. Heights are not scaled.
        /// </summary>
        public float Size
        {
            get => size;
            set => SetDirtyIf(Setter.Change(ref size, value));
        }

        /// <summary>The width in pixels of the lines between regions.</summary>
        public float BorderPixels
        {
            get => borderPixels;
            set => SetDirtyIf(Setter.Change(ref borderPixels, value));
        }

        protected override MeshChannels Channels => MeshChannels.Scene | MeshChannels.Tangents;

        private protected override StockMaterial DefaultMaterial =>
            ground.IsEmpty ? StockMaterial.VertexColor : StockMaterial.Draped;

        private RegionData Data
        {
            get
            {
                RegionData data = layer.Rings;
                data.Colors = layer.ShownColors;
                data.Scale = Scale;
                data.Offset = Offset;
                int count = heights.Count == 0 ? 0 : layer.Map.RegionCount;
                Capacity.Reserve(ref allHeights, count);
                for (int i = 0; i < count; i++)
                {
                    bool hasOwnHeight = i < heights.Count && !float.IsNaN(heights[i]);
                    allHeights[i] = hasOwnHeight ? heights[i] : layer.Style.height;
                }

                data.Heights = allHeights.AsSpan(0, count);
                data.Ground = ground.IsEmpty ? default : groundArea.Cover(ground, layer, data, transform);
                return data;
            }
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
            if (region < layer.Map.RegionCount && Error == null)
            {
                reshaped.Add(region);
                RequestUpdate();
            }
            else
            {
                Request(MeshChange.Shape);
            }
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

        void ISerializationCallbackReceiver.OnBeforeSerialize() => knowsBorderPixels = true;

        // A component that 0.1.0 saved had no lines between its regions, and keeps its look.
        void ISerializationCallbackReceiver.OnAfterDeserialize()
        {
            borderPixels = knowsBorderPixels ? borderPixels : 0;
            knowsBorderPixels = true;
        }

        protected override void Watch(ChangeWatch watch)
        {
            Layer.Watch(watch);
            watch.Shape(LineUp);
            ground.Watch(watch);
            watch.Shape(size);
            watch.Shape(borderPixels);
            watch.Shape(separateObjects);
        }

        protected override void Poll()
        {
            SetDirtyIf(layer.Poll());
            PollGround();
            SetDirtyIf(Error == null && NeedsOverlay && overlay.Count == 0);
            if (hasNewMap)
            {
                hasNewMap = false;
                SetDirtyIf(IsDirty || Error != null || !TryFollowEdit());
            }

            SetDirtyIf(!IsDirty && Error == null && (IsWholeBuildQuicker || NeedsWorkerToCook));
            if (!IsDirty && Error == null)
            {
                RebuildReshapedRegions();
                RecolorListedRegions();
                RebuildStaleOverlay();
            }
        }

        // Building the whole map first finds any fault before a mesh has changed.
        private protected override void BuildMeshes()
        {
            BuildAll();
            UploadAll();
            ShowAll();
        }

        /// <summary>Fills the buffers, and touches no mesh.</summary>
        private void BuildAll()
        {
            Build(Output.Begin(Channels));
            BuildWholeOverlay(MapOverlay.NoTimeLimit);
        }

        private void BuildWholeOverlay(long ticks)
        {
            firstOverlayMesh = 1 + (separateObjects ? drawnMap.RegionCount : 0);
            if (NeedsOverlay)
            {
                overlay.Invalidate();
                BuildOverlay(ticks);
            }
            else
            {
                overlay.Trim(0);
            }
        }

        private void UploadAll()
        {
            int partCount = firstOverlayMesh - 1;
            if (partCount > 0)
            {
                Output.GetMesh(0).Clear(false);
                for (int region = 0; region < partCount; region++)
                {
                    UploadOwnMesh(region);
                }
            }
            else
            {
                Output.Buffer.ApplyTo(Output.GetMesh(0));
            }

            for (int piece = 0; piece < overlay.Count; piece++)
            {
                overlay.ApplyTo(piece, Output.GetMesh(firstOverlayMesh + piece));
            }
        }

        private void ShowAll()
        {
            int partCount = firstOverlayMesh - 1;
            Show(firstOverlayMesh + overlay.Count);
            for (int region = 0; region < partCount; region++)
            {
                string regionName = drawnMap.GetName(region);
                Output.Parts[region].name = regionName.Length > 0 ? regionName : "Region";
            }

            for (int piece = 0; piece < overlay.Count; piece++)
            {
                Output.Parts[partCount + piece].name = overlay.NameOf(piece);
            }
        }

        private protected override bool TryRecolor()
        {
            drawnStyle.CopyFrom(layer.Style);
            layer.RecolorAll();
            RecolorListedRegions();
            overlay.Invalidate();
            isOverlayStale = true;
            RebuildStaleOverlay();
            return true;
        }

        protected override void OnDisable()
        {
            layer.Hide();
            overlay.Trim(0);
            patch?.Dispose();
            patch = null;
            base.OnDisable();
        }

        protected override void OnDestroy()
        {
            layer.Release();
            base.OnDestroy();
        }

        protected override void OnValidate()
        {
            layer.Validate(IsEditingColors);
            if (!IsEditingColors)
            {
                SceneOrigin.Forget();
            }

            base.OnValidate();
        }

        private void Reset()
        {
            BorderPixels = 1;
            knowsBorderPixels = true;
            ground.TakesTerrain = true;
        }
    }
}
