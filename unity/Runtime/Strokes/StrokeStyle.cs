using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>How an open 2D line ends.</summary>
    public enum LineCap
    {
        Butt = 0,
        Square = 1,
        Round = 2,
    }

    /// <summary>How a texture lies on a 2D line.</summary>
    public enum StrokeUV
    {
        /// <summary>u repeats along the line, and v crosses it.</summary>
        Strip = 0,

        /// <summary>As a strip, with one repeat for the whole line.</summary>
        Stretch = 1,

        /// <summary>The position over the UV length.</summary>
        Planar = 2,
    }

    /// <summary>Which ends of an open 2D line have an arrowhead.</summary>
    public enum LineArrows
    {
        None = 0,
        End = 1,
        Start = 2,
        Both = 3,
    }

    /// <summary>The look of 2D lines.</summary>
    [Serializable]
    public sealed class StrokeStyle
    {
        [Min(0)]
        public float width = 2;

        [Min(0)]
        [Tooltip("The width of the soft edge. A graphic measures it in screen pixels.")]
        public float feather;

        public Color32 color = new Color32(255, 255, 255, 255);
        public Join join;
        public LineCap cap;
        public bool closed;
        public StrokeUV uvMode;

        [Min(0)]
        [Tooltip("The length of one repeat of the texture.")]
        public float uvLength = 64;

        [HideInInspector]
        public Vector4 uvRect = new Vector4(0, 0, 1, 1);

        [Tooltip("The lengths of a dash (X) and the space after it (Y), then of a second dash (Z) and space (W). With round caps, a dash of no length is a dot.")]
        public Vector4 dashes;

        [Tooltip("How far the dashes have moved towards the line's end. Animate it to make them march.")]
        public float dashPhase;

        public LineArrows arrows;

        [Min(0)]
        [Tooltip("The length of an arrowhead, in widths of the line.")]
        public float arrowLength = 4;

        [Min(0)]
        [Tooltip("The width of an arrowhead, in widths of the line.")]
        public float arrowWidth = 3.5f;

        [Tooltip("Passes a curve through the points, which never overshoots them.")]
        public bool smooth;

        [Tooltip("Makes an opaque line cover its crossings once, as a translucent one does. Set it if a texture, a material or a Canvas Group will fade the line.")]
        public bool mergeCrossings;

        /// <summary>
        /// The size of a pixel. Detail finer than a fraction of it is dropped, and zero keeps every point. A graphic
        /// uses its own.
        /// </summary>
        [HideInInspector]
        public float pixelSize;

        public void CopyFrom(StrokeStyle other)
        {
            width = other.width;
            feather = other.feather;
            color = other.color;
            join = other.join;
            cap = other.cap;
            closed = other.closed;
            uvMode = other.uvMode;
            uvLength = other.uvLength;
            uvRect = other.uvRect;
            dashes = other.dashes;
            dashPhase = other.dashPhase;
            arrows = other.arrows;
            arrowLength = other.arrowLength;
            arrowWidth = other.arrowWidth;
            smooth = other.smooth;
            mergeCrossings = other.mergeCrossings;
            pixelSize = other.pixelSize;
        }

        /// <summary>The style as plain data, for a <see cref="MeshTarget"/> and for jobs.</summary>
        public Frozen Freeze() => new Frozen(ToNative());

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public unsafe void Watch(ChangeWatch watch)
        {
            MwStrokeStyle native = ToNative();
            watch.Mixed(&native, ChangeWatch.WordOf(&native.color, &native));
        }

        internal unsafe MwStrokeStyle ToNative()
        {
            var native = new MwStrokeStyle
            {
                width = width,
                feather = feather,
                color = color.ToNative(),
                join = (MwJoin)join,
                cap = (MwCap)cap,
                closed = closed.ToNative(),
                uv_mode = (MwStrokeUv)uvMode,
                uv_length = uvLength,
                dash_phase = dashPhase,
                arrows = (MwArrows)arrows,
                arrow_length = arrowLength,
                arrow_width = arrowWidth,
                smooth = smooth.ToNative(),
                merge_crossings = mergeCrossings.ToNative(),
                pixel_size = pixelSize,
            };
            *(Vector4*)native.dashes = dashes;
            *(Vector4*)native.uv_rect = uvRect;
            return native;
        }

        /// <summary>A copy of a style that holds no object, so that it can be a field of a Burst job.</summary>
        public readonly struct Frozen
        {
            internal readonly MwStrokeStyle Native;

            internal Frozen(in MwStrokeStyle native) => Native = native;
        }
    }
}
