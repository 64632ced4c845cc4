using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The look of one class of border, or of lines over a map.</summary>
    [Serializable]
    public struct BorderStyle
    {
        [Min(0)]
        [Tooltip("The full width: in local units on a canvas, and in pixels in the scene.")]
        public float width;
        public Color32 color;

        public BorderStyle(float width, Color32 color)
        {
            this.width = width;
            this.color = color;
        }

        internal readonly MwBorderStyle ToNative() => new MwBorderStyle { width = width, color = color.ToNative() };
    }

    /// <summary>The look of a map's coast, owners and selection. Other borders follow its <see cref="RegionStyle"/>.</summary>
    [Serializable]
    public sealed class MapStyle
    {
        [Tooltip("Draw edges that have nothing beyond them as below. Otherwise they look like any other border.")]
        public bool ownCoast;
        public BorderStyle coast = new BorderStyle(1, new Color32(0x22, 0x26, 0x2e, 0xff));

        [Tooltip("An edge between owners. With no width it is drawn as any other edge.")]
        public BorderStyle ownerBorder = new BorderStyle(2, new Color32(0x22, 0x26, 0x2e, 0xff));

        [Tooltip("The edge round the selected regions. With no width it is drawn as any other edge.")]
        public BorderStyle selectionBorder = new BorderStyle(3, new Color32(255, 255, 255, 255));

        [Min(0)]
        [Tooltip("How far each owner's band fades inwards, in local units.")]
        public float bandWidth;

        [Tooltip("Multiplies the owner's colour in its band.")]
        public Color32 bandTint = new Color32(0x99, 0x99, 0x99, 0xe6);

        /// <summary>The style as plain data.</summary>
        public Frozen Freeze() => new Frozen(ToNative());

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public void Watch(ChangeWatch watch)
        {
            MwMapStyle native = ToNative();
            watch.TakeColors(ref native.coast.color);
            watch.TakeColors(ref native.owner_border.color);
            watch.TakeColors(ref native.selection_border.color);
            watch.TakeColors(ref native.band_tint);
            watch.Shape(native);
        }

        // The pixel's size and the window come from the view, so here they are the plugin's defaults.
        internal MwMapStyle ToNative() => new MwMapStyle
        {
            own_coast = ownCoast.ToNative(),
            coast = coast.ToNative(),
            owner_border = ownerBorder.ToNative(),
            selection_border = selectionBorder.ToNative(),
            band_width = bandWidth,
            band_tint = bandTint.ToNative(),
            pixel_size = 1,
        };

        /// <summary>A copy of a style that holds no object.</summary>
        public readonly struct Frozen
        {
            internal readonly MwMapStyle Native;

            internal Frozen(in MwMapStyle native) => Native = native;
        }
    }
}
