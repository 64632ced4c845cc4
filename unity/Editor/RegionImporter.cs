using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Imports maps. A file's lines become a second asset, in register with its regions.</summary>
    [DefaultImporter(4,
        new[] { "regions", "geojson", "geojsonl", "geojsons", "topojson", "shp" },
        new[] { "txt", "json", "ndjson", "svg", "png", "gz", "zip" })]
    internal sealed class RegionImporter : ScriptedImporter, ISerializationCallbackReceiver
    {
        [SerializeField]
        private MapOptions settings;

        [SerializeField]
        [Tooltip("Keep the map's borders and triangles in the asset. The first frame is quicker, and the asset larger.")]
        private bool saveTopology = true;

        // Where 0.1.0 saved its settings. An infinite origin means that there are none.
        [SerializeField]
        [HideInInspector]
        private MapOptions options = NoOldSettings();

        public override void OnImportAsset(AssetImportContext ctx)
        {
            RegionAsset regions = Importers.AddAsset<RegionAsset>(ctx, Importers.MainIdentifier);
            DataAsset main = regions;
            Importers.Read(ctx, source =>
            {
                RegionMap map = RegionMap.Read(source, settings);
                regions.Map = map;
                LineSet lines = map.MayHaveLines ? LineSet.Read(source, LineOptionsFor(map)) : null;
                if (lines?.LineCount > 0)
                {
                    LineAsset asset = Importers.AddAsset<LineAsset>(ctx, "lines");
                    asset.Lines = lines;
                    main = map.RegionCount > 0 ? main : asset;
                }

                if (map.RegionCount == 0 && main == regions)
                {
                    Importers.WarnOfNothingToDraw(ctx, map.SkippedCount);
                }

                if (saveTopology && map.RegionCount > 0)
                {
                    regions.SaveTopology();
                }
            });
            ctx.SetMainObject(main);
        }

        public void OnBeforeSerialize()
        {
        }

        /// <summary>0.1.0 centred a map that had no origin of its own, and scenes were built round that.</summary>
        public void OnAfterDeserialize()
        {
            if (!double.IsInfinity(options.originX))
            {
                settings = options;
                settings.center = !options.sharedOrigin;
                options = NoOldSettings();
            }
        }

        private static MapOptions NoOldSettings() => new MapOptions { originX = double.PositiveInfinity };

        private LineOptions LineOptionsFor(RegionMap map)
        {
            // The name's property is that of the regions, where there are any. The lines need not have it.
            LineOptions lineOptions = map.RegionCount > 0 ? map.AlignedLineOptions : settings.ForLines();
            lineOptions.objectName = settings.objectName;
            lineOptions.nameProperty = map.RegionCount > 0 ? "" : settings.nameProperty;
            return lineOptions;
        }
    }
}
