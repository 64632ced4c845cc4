using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Imports line text, tables, tracks and VTK.</summary>
    [DefaultImporter(3,
        new[] { "lines", "tck", "trk", "trx", "vtk", "vtp", "gpx" }, new[] { "txt", "csv", "tsv", "vtu", "gz", "zip" })]
    internal sealed class LineImporter : ScriptedImporter, ISerializationCallbackReceiver
    {
        [SerializeField]
        private LineOptions settings = new LineOptions();

        // Where 0.1.0 saved its settings. An infinite scale means that there are none.
        [SerializeField]
        [HideInInspector]
        private LineOptions options = NoOldSettings();

        public override void OnImportAsset(AssetImportContext ctx)
        {
            LineAsset asset = Importers.AddAsset<LineAsset>(ctx, Importers.MainIdentifier);
            Importers.Read(ctx, source => asset.Lines = LineSet.Read(source, settings));
            ctx.SetMainObject(asset);
        }

        public void OnBeforeSerialize()
        {
        }

        /// <summary>Settings of 0.1.0 go on giving the same points, and the same number for each channel.</summary>
        public void OnAfterDeserialize()
        {
            if (!float.IsInfinity(options.scale))
            {
                settings = options;
                settings.literalVtk = true;
                settings.sharedOrigin = !settings.center;
                options = NoOldSettings();
            }
        }

        private static LineOptions NoOldSettings() => new LineOptions { scale = float.PositiveInfinity };
    }
}
