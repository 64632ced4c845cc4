using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    // What lies over the fills: bands, lines and borders. They are the last meshes, and change without the fills.
    public sealed partial class RegionMesh
    {
        private readonly MapOverlay overlay = new MapOverlay();

        [NonSerialized]
        private int firstOverlayMesh;

        [NonSerialized]
        private bool isOverlayStale;

        internal MapOverlay Overlay => overlay;

        private bool NeedsOverlay =>
            borderPixels > 0 || layer.MapStyle.ownCoast || layer.HasOwnersOrSelection || layer.Lines.Count > 0;

        private protected override Material OverlayMaterialOf(int mesh) =>
            mesh >= firstOverlayMesh && mesh - firstOverlayMesh < overlay.Count
                ? StockMaterials.Get(overlay.MaterialOf(mesh - firstOverlayMesh, !ground.IsEmpty))
                : null;

        private void OnBordersChanged()
        {
            isOverlayStale = true;
            RequestUpdate();
        }

        /// <summary>Asks for the pieces that reach into an area, in local x and z, to be built again.</summary>
        private void InvalidateOverlay(Rect area)
        {
            overlay.Invalidate(new Rect((area.min - Offset) / Scale, area.size / Scale));
            isOverlayStale = true;
        }

        // Returns whether the pieces are as many as before, and of the same layers.
        private bool BuildOverlay(long ticks = MapOverlay.NoTimeLimit)
        {
            RegionData data = Data;
            isOverlayStale = false;
            return overlay.Build(layer, OverlayStyle(data), data.Heights, data.Ground, ticks);
        }

        private MwRegionStyle OverlayStyle(in RegionData data)
        {
            MwRegionStyle style = Regions.Place(layer.Style.Freeze(), data);
            style.border_width = borderPixels;
            return style;
        }

        private void RebuildStaleOverlay()
        {
            if (!isOverlayStale || overlay.Count == 0)
            {
                return;
            }

            if (!BuildOverlay())
            {
                Request(MeshChange.Shape);
                return;
            }

            for (int piece = 0; piece < overlay.Count; piece++)
            {
                if (overlay.IsNew(piece))
                {
                    overlay.ApplyTo(piece, Output.GetMesh(firstOverlayMesh + piece));
                    ShowRebuiltPart(firstOverlayMesh + piece - 1);
                }
            }
        }
    }
}
