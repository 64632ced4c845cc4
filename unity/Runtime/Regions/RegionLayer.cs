using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// The map, colours and style that <see cref="RegionMesh"/> and <see cref="RegionGraphic"/> draw.
    /// </summary>
    [Serializable]
    public sealed class RegionLayer
    {
        [SerializeField]
        [Tooltip("An imported map. With none, the component draws its own, which the Scene view tool edits.")]
        private RegionAsset asset;

        [SerializeField]
        [HideInInspector]
        private RegionMap map = new RegionMap(new RegionData
        {
            Points = new[]
            {
                new Vector3(-2, 0, -1.2f), new Vector3(-1.6f, 0, 1.3f), new Vector3(0.3f, 0, 1.6f),
                    new Vector3(-0.3f, 0, 0), new Vector3(0.2f, 0, -1.5f),
                new Vector3(0.3f, 0, 1.6f), new Vector3(2, 0, 0.8f), new Vector3(1.7f, 0, -1),
                    new Vector3(0.2f, 0, -1.5f), new Vector3(-0.3f, 0, 0),
            },
            RingOffsets = new[] { 0, 5, 10 },
        });

        [SerializeField]
        [Tooltip("The colours that regions take in turn. With none, they take the built-in palette.")]
        private Color32[] colors = Array.Empty<Color32>();

        [SerializeField]
        private RegionStyle style = new RegionStyle();

        [NonSerialized]
        private readonly List<int> recolored = new List<int>();

        [NonSerialized]
        private RegionIndex index;

        [NonSerialized]
        private FillRule indexedRule;

        [NonSerialized]
        private object revision;

        public RegionStyle Style => style;

        public RegionAsset Asset
        {
            get => asset;
            set
            {
                if (Setter.Change(ref asset, value))
                {
                    Changed?.Invoke();
                }
            }
        }

        /// <summary>What is drawn. Setting it lets go of any asset.</summary>
        public RegionMap Map
        {
            get => asset != null ? asset.Map : map;
            set
            {
                if (Setter.Change(ref map, value ?? throw new ArgumentNullException(nameof(value)))
                    | Setter.Change(ref asset, null))
                {
                    Changed?.Invoke();
                }
            }
        }

        /// <summary>Tells the component to rebuild.</summary>
        [field: NonSerialized]
        internal Action Changed { get; set; }

        /// <summary>Tells the component that <see cref="Recolored"/> has grown.</summary>
        [field: NonSerialized]
        internal Action ColorChanged { get; set; }

        /// <summary>The regions whose colours have changed since the component last cleared this.</summary>
        internal List<int> Recolored => recolored;

        internal RegionData Data
        {
            get
            {
                RegionData data = Map.Data;
                data.Colors = colors;
                return data;
            }
        }

        public Color32 GetColor(int region)
        {
            CheckRegion(region);
            return colors.Length == 0 ? Regions.PaletteColor(region) : colors[region % colors.Length];
        }

        /// <summary>Changes one region's colour without triangulating again.</summary>
        public void SetColor(int region, Color32 color)
        {
            CheckRegion(region);
            if (colors.Length < Map.RegionCount)
            {
                var each = new Color32[Map.RegionCount];
                for (int i = 0; i < each.Length; i++)
                {
                    each[i] = GetColor(i);
                }

                colors = each;
            }

            if (!Setter.Change(ref colors[region], color))
            {
                return;
            }

            recolored.Add(region);

            // The list would grow without end while the component is disabled.
            if (recolored.Count > 2 * Map.RegionCount)
            {
                RecolorAll();
            }

            ColorChanged?.Invoke();
        }

        /// <summary>Sets the colours that regions take in turn. None brings back the built-in palette.</summary>
        public void SetPalette(ReadOnlySpan<Color32> palette)
        {
            colors = colors.Length == palette.Length ? colors : new Color32[palette.Length];
            palette.CopyTo(colors);
            RecolorAll();
            ColorChanged?.Invoke();
        }

        /// <summary>The region at a point's x and z, in the map's own units, or -1.</summary>
        public int Pick(Vector2 point)
        {
            if (Setter.Change(ref indexedRule, style.fillRule))
            {
                DropIndex();
            }

            return (index ??= new RegionIndex(Data, style)).Pick(point);
        }

        internal void CheckRegion(int region)
        {
            if ((uint)region >= Map.RegionCount)
            {
                throw new ArgumentOutOfRangeException(
                    nameof(region), $"region {region} is not among the map's {Map.RegionCount}");
            }
        }

        /// <summary>Puts each region in <see cref="Recolored"/>, once.</summary>
        internal void RecolorAll()
        {
            recolored.Clear();
            for (int region = 0; region < Map.RegionCount; region++)
            {
                recolored.Add(region);
            }
        }

        /// <summary>Whether the asset has been imported again or destroyed since the last call.</summary>
        internal bool PollAsset() => Setter.Change(ref revision, asset != null ? asset.Revision : null);

        /// <summary>Drops what was worked out from the map.</summary>
        internal void Invalidate()
        {
            recolored.Clear();
            DropIndex();
        }

        private void DropIndex()
        {
            index?.Dispose();
            index = null;
        }
    }
}
