using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>A map that was imported from a file.</summary>
    [PreferBinarySerialization]
    [Icon(PackagePaths.Icons + "Regions.png")]
    [ManualPage("formats")]
    public sealed class RegionAsset : DataAsset
    {
        [SerializeField]
        [HideInInspector]
        private RegionMap map = new RegionMap();

        [SerializeField]
        [HideInInspector]
        private byte[] savedTopology = Array.Empty<byte>();

        public RegionMap Map
        {
            get => map;
            set
            {
                map = value;
                savedTopology = Array.Empty<byte>();
                OnValidate();
            }
        }

        /// <summary>What <see cref="SaveTopology"/> kept, or nothing.</summary>
        internal ReadOnlySpan<byte> SavedTopology => savedTopology;

        /// <summary>Keeps the map's topology and its fills at full detail, so that a first frame need not find them.</summary>
        internal void SaveTopology()
        {
            using var topology = new MapTopology(map.Data);
            savedTopology = topology.Save();
        }
    }
}
