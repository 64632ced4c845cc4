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
            width = other.width;
            feather = other.feather;
            color = other.color;
            join = other.join;
            cap = other.cap;
            closed = other.closed;
            uvMode = other.uvMode;
            uvLength = other.uvLength;
            uvRect = other.uvRect;
        }

        /// <summary>The style as plain data, for a <see cref="MeshTarget"/> and for jobs.</summary>
        public Frozen Freeze() => new Frozen(ToNative());

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public void Watch(ChangeWatch watch)
        {
            MwStrokeStyle native = ToNative();
            watch.TakeColors(ref native.color);
            watch.Shape(native);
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

        /// <summary>A copy of a style that holds no object, so that it can be a field of a Burst job.</summary>
        public readonly struct Frozen
        {
            internal readonly MwStrokeStyle Native;

            internal Frozen(in MwStrokeStyle native) => Native = native;
        }
    }
}
