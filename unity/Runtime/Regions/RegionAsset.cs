using UnityEngine;

namespace Meshwright
{
    /// <summary>A map that was imported from a file.</summary>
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
