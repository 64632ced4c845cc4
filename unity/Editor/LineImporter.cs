using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Imports line text, tables, tracks, and the lines and vector fields of VTK.</summary>
    [DefaultImporter(3,
        new[] { "lines", "tck", "trk", "trx", "vtk", "vtp", "vti", "vtr", "vts", "gpx" }, new[] { "txt", "csv", "tsv", "vtu", "gz", "zip" })]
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
            // Only its contents tell whether a .vtk file holds lines or a field.
            (LineSet lines, VectorField field) = Importers.Read(ctx, Read);
            if (field != null || (lines == null && IsGrid(ctx.assetPath)))
            {
                FieldAsset fieldAsset = Importers.AddAsset<FieldAsset>(ctx, Importers.MainIdentifier);
                fieldAsset.Field = field ?? fieldAsset.Field;
                ctx.SetMainObject(fieldAsset);
                return;
            }

            if (lines?.LineCount == 0)
            {
                Importers.WarnOfNothingToDraw(ctx, 0);
            }

            LineAsset asset = Importers.AddAsset<LineAsset>(ctx, Importers.MainIdentifier);
            asset.Lines = lines ?? asset.Lines;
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

        private (LineSet Lines, VectorField Field) Read(FileSource source, ReadProgress progress)
        {
            try
            {
                progress.Begin("Reading lines", 0.9f);
                return (LineSet.Read(source, settings), null);
            }
            catch (MeshwrightException)
            {
                progress.Begin("Reading the field", 1);
                VectorField field = VectorField.ReadIfField(source.Bytes, settings);
                if (field == null)
                {
                    throw;
                }

                return (null, field);
            }
        }

        private static bool IsGrid(string path) =>
            System.IO.Path.GetExtension(path).ToUpperInvariant() is ".VTI" or ".VTR" or ".VTS";

        private static LineOptions NoOldSettings() => new LineOptions { scale = float.PositiveInfinity };
    }
}
