using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Imports region text and GeoJSON.</summary>
    [DefaultImporter(2, new[] { "regions", "geojson" }, new[] { "txt", "json" })]
    internal sealed class RegionImporter : ScriptedImporter
    {
        [SerializeField]
        private MapOptions options;

        public override void OnImportAsset(AssetImportContext ctx)
        {
            Importers.Import<RegionAsset>(ctx, (asset, bytes) => asset.Map = RegionMap.Read(bytes, options));
        }
    }
}
