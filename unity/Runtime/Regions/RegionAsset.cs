using UnityEngine;

namespace Meshwright
{
    /// <summary>A map that was imported from region text or GeoJSON.</summary>
    [PreferBinarySerialization]
    public sealed class RegionAsset : DataAsset
    {
        [SerializeField]
        [HideInInspector]
        private RegionMap map = new RegionMap();

        public RegionMap Map
        {
            get => map;
            set
            {
                map = value;
                OnValidate();
            }
        }
    }
}
