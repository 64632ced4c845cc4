using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Which parts of overlapping rings are filled.</summary>
    public enum FillRule
    {
        /// <summary>Those inside an odd number of rings, whichever way each winds.</summary>
        EvenOdd = 0,

        /// <summary>Those that the rings wind round. A hole must wind against its outer ring.</summary>
        NonZero = 1,
    }

    /// <summary>The look of regions.</summary>
    [Serializable]
    public sealed class RegionStyle
    {
        public FillRule fillRule;

        [Tooltip("Is added to every height, to keep the regions clear of the terrain.")]
        public float lift;

        [Min(0)]
        [Tooltip("On a ground: the height error that is allowed, to save vertices. Half the lift is always allowed. "
            + "More than that raises the regions by the excess, so that they are never buried.")]
        public float groundTolerance;

        [Tooltip("Give level regions Delaunay triangles, as those whose points differ in height always have.")]
        public bool delaunay;

        [Min(0)]
        [Tooltip("Above zero, each region is a closed slab that rises this far.")]
        public float height;

        [Min(0)]
        public float borderWidth;
        public Color32 borderColor = new Color32(0x22, 0x26, 0x2e, 0xff);

        [Tooltip("In a graphic, Center draws one line along each shared edge. The others give each region its own border.")]
        public OutlineAlign borderAlign;
        public Join join;

        [Min(0)]
        [Tooltip("The width of each soft edge, on a canvas only. A graphic measures it in screen pixels.")]
        public float feather;

        [Min(0)]
        [Tooltip("The distance for one unit of UV, or 0 to stretch one texture across the whole map.")]
        public float uvSize = 1;

        [Tooltip("Multiplies every colour.")]
        public Color32 tint = new Color32(255, 255, 255, 255);

        public void CopyFrom(RegionStyle other)
        {
            fillRule = other.fillRule;
            lift = other.lift;
            groundTolerance = other.groundTolerance;
            delaunay = other.delaunay;
            height = other.height;
            borderWidth = other.borderWidth;
            borderColor = other.borderColor;
            borderAlign = other.borderAlign;
            join = other.join;
            feather = other.feather;
            uvSize = other.uvSize;
            tint = other.tint;
        }

        /// <summary>The style as plain data, for a <see cref="MeshTarget"/> and for jobs.</summary>
        public Frozen Freeze() => new Frozen(ToNative());

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public void Watch(ChangeWatch watch)
        {
            MwRegionStyle native = ToNative();
            watch.TakeColors(ref native.border_color);
            watch.TakeColors(ref native.tint);
            watch.Shape(native);
        }

        // The plane, the scale and the offset come from the data, so here they are the plugin's defaults.
        internal MwRegionStyle ToNative() => new MwRegionStyle
        {
            plane = MwPlane.Ground,
            fill_rule = (MwFillRule)fillRule,
            scale = 1,
            lift = lift,
            ground_tolerance = groundTolerance,
            delaunay = delaunay.ToNative(),
            height = height,
            border_width = borderWidth,
            border_color = borderColor.ToNative(),
            border_align = (MwAlign)borderAlign,
            join = (MwJoin)join,
            feather = feather,
            uv_size = uvSize,
            tint = tint.ToNative(),
        };

        /// <summary>A copy of a style that holds no object, so that it can be a field of a Burst job.</summary>
        public readonly struct Frozen
        {
            internal readonly MwRegionStyle Native;

            internal Frozen(in MwRegionStyle native) => Native = native;
        }
    }
}
