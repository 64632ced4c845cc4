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

        /// <summary>What <see cref="KeepTopology"/> kept, or nothing.</summary>
        internal ReadOnlySpan<byte> SavedTopology => savedTopology;

        /// <summary>A map's topology and its fills at full detail, as bytes. Any thread may find them.</summary>
        internal static byte[] FindTopology(RegionMap map)
        {
            using var topology = new MapTopology(map.Data);
            return topology.Save();
        }

        /// <summary>Keeps what <see cref="FindTopology"/> gave for the map, so that a first frame need not find it.</summary>
        internal void KeepTopology(byte[] saved) => savedTopology = saved;
    }
}
