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

        public void CopyFrom(StrokeStyle other)
        {
            (width, feather, color, join, cap) = (other.width, other.feather, other.color, other.join, other.cap);
            (closed, uvMode, uvLength, uvRect) = (other.closed, other.uvMode, other.uvLength, other.uvRect);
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
            };
            *(Vector4*)native.uv_rect = uvRect;
            return native;
        }
    }

    /// <summary>Builds 2D lines, in XY and facing -Z.</summary>
    public static unsafe class Strokes
    {
        /// <param name="offsets">
        /// Where each of several lines starts, and the last one ends. With none, the points are one line.
        /// </param>
        /// <param name="colors">What multiplies the style's colour at each point, or none.</param>
        public static void AddStroke(
            this MeshBuffer buffer, ReadOnlySpan<Vector2> points, StrokeStyle style,
                ReadOnlySpan<int> offsets = default, ReadOnlySpan<Color32> colors = default)
        {
            Context.CheckLength(nameof(colors), colors.Length, points.Length);
            int* whole = stackalloc int[] { 0, points.Length };
            fixed (void* pointData = points, offsetData = offsets, colorData = colors)
            {
                var native = new MwStrokes
                {
                    points = (float*)pointData,
                    offsets = (uint*)(offsets.IsEmpty ? whole : offsetData),
                    colors = (MwColor*)colorData,
                    point_count = (uint)points.Length,
                    line_count = offsets.PartCount(),
                    style = style.ToNative(),
                };
                while (buffer.MustRetry(
                    NativeMethods.mw_strokes_build(buffer.NativeContext, &native, 1, buffer.Native)))
                {
                }
            }
        }
    }
}
