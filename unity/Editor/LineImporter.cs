using UnityEditor.AssetImporters;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>Imports line text, MRtrix and TrackVis tracks, and legacy VTK polydata.</summary>
    [DefaultImporter(2, new[] { "lines", "tck", "trk", "vtk" }, new[] { "txt" })]
    internal sealed class LineImporter : ScriptedImporter
    {
        [SerializeField]
        private LineOptions options = new LineOptions();

        public override void OnImportAsset(AssetImportContext ctx)
        {
            Importers.Import<LineAsset>(ctx, (asset, bytes) => asset.Lines = LineSet.Read(bytes, options));
        }
    }
}
