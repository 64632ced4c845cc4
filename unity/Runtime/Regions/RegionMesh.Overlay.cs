using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    // What lies over the fills: bands, lines and borders.
    public sealed partial class RegionMesh
    {
        // Borders, bands and lines are a mesh of their own, so that they change without the fills.
        private MeshBuffer overlay;

        [NonSerialized]
        private bool showsOverlay;

        [NonSerialized]
        private bool isOverlayStale;

        private protected override Material OverlayMaterial =>
            showsOverlay ? StockMaterials.Get(ground.IsEmpty ? StockMaterial.Borders : StockMaterial.DrapedBorders) : null;

        private bool NeedsOverlay =>
            borderPixels > 0 || layer.MapStyle.ownCoast || layer.HasOwnersOrSelection || layer.Lines.Count > 0;

        private void OnBordersChanged()
        {
            isOverlayStale = true;
            RequestUpdate();
        }

        private void BuildOverlay()
        {
            RegionData data = Data;
            MwRegionStyle style = Regions.Place(layer.Style.Freeze(), data);
            style.border_width = borderPixels;
            isOverlayStale = false;
            overlay ??= new MeshBuffer(MeshChannels.Scene | MeshChannels.Ribbons);
            overlay.Clear();
            overlay.AddMap(layer, style, layer.MapStyle.ToNative(), data.Heights, data.Ground);
        }

        private void RebuildStaleOverlay()
        {
            if (isOverlayStale && showsOverlay)
            {
                BuildOverlay();
                overlay.ApplyTo(Output.GetMesh(Output.Meshes.Count - 1));
                ShowRebuiltPart(Output.Meshes.Count - 2);
            }
        }
    }
}
