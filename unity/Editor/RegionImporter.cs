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
            Contents read = Importers.Read(ctx, Read);
            if (read.Map != null)
            {
                regions.Map = read.Map;
                regions.KeepTopology(read.Topology);
            }

            if (read.Lines?.LineCount > 0)
            {
                LineAsset asset = Importers.AddAsset<LineAsset>(ctx, "lines");
                asset.Lines = read.Lines;
                main = read.Map.RegionCount > 0 ? main : asset;
            }

            if (read.Map?.RegionCount == 0 && main == regions)
            {
                Importers.WarnOfNothingToDraw(ctx, read.Map.SkippedCount);
            }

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

        private Contents Read(FileSource source, ReadProgress progress)
        {
            progress.Begin("Reading regions", 0.5f);
            var read = new Contents { Map = RegionMap.Read(source, settings), Topology = System.Array.Empty<byte>() };
            if (read.Map.MayHaveLines)
            {
                progress.Begin("Reading lines", 0.7f);
                read.Lines = LineSet.Read(source, LineOptionsFor(read.Map));
            }

            if (saveTopology && read.Map.RegionCount > 0)
            {
                progress.Begin("Finding borders and triangles", 1);
                read.Topology = RegionAsset.FindTopology(read.Map);
            }

            return read;
        }

        private LineOptions LineOptionsFor(RegionMap map)
        {
            // The name's property is that of the regions, where there are any. The lines need not have it.
            LineOptions lineOptions = map.RegionCount > 0 ? map.AlignedLineOptions : settings.ForLines();
            lineOptions.objectName = settings.objectName;
            lineOptions.nameProperty = map.RegionCount > 0 ? "" : settings.nameProperty;
            return lineOptions;
        }

        private struct Contents
        {
            public RegionMap Map;
            public LineSet Lines;
            public byte[] Topology;
        }
    }
}
