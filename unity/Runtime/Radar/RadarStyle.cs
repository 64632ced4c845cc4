using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>How a radar chart's fill is coloured.</summary>
    public enum RadarFill
    {
        Solid = 0,

        /// <summary>From the centre colour at the centre to the fill colour at the rim.</summary>
        Radial = 1,
    }

    /// <summary>How a texture lies on a radar chart.</summary>
    public enum RadarUV
    {
        /// <summary>Across the whole chart, so the art stays still while the values move.</summary>
        Planar = 0,

        /// <summary>The border of a square texture wraps the outline, and its middle covers the fill.</summary>
        Frame = 1,

        /// <summary>Repeating along the outline. The fill takes the texture's centre.</summary>
        Strip = 2,
    }

    /// <summary>The shape of a radar chart's backplate.</summary>
    public enum RadarGrid
    {
        None = 0,
        Polygon = 1,
        Circle = 2,
    }

    /// <summary>The look of a radar chart.</summary>
    // The fields lie exactly as those of MwRadarStyle do, so that a build copies them as one block.
    [Serializable]
    [StructLayout(LayoutKind.Sequential)]
    public sealed unsafe class RadarStyle
    {
        [Tooltip("The value at the centre.")]
        public float minValue;

        [Tooltip("The value at the rim.")]
        public float maxValue = 1;

        [Min(0)]
        public float radius = 100;

        [Tooltip("Degrees clockwise from straight up to the first axis.")]
        public float startAngle;

        [Range(0, 1)]
        [Tooltip("No value is drawn nearer the centre than this fraction of the radius.")]
        public float leastRadius;

        [Header("Fill")]
        public Color32 fillColor = new Color32(0x3d, 0x9b, 0xff, 0x80);
        public RadarFill fillMode;
        public Color32 centerColor = new Color32(0x3d, 0x9b, 0xff, 0x10);

        [Header("Outline")]
        [Min(0)]
        public float outlineWidth;
        public Color32 outlineColor = new Color32(0x3d, 0x9b, 0xff, 0xff);
        public OutlineAlign outlineAlign;
        public Join join;

        [Min(0)]
        [Tooltip("The length of each dash. With none, the dashes are dots.")]
        public float dashLength = 6;

        [Min(0)]
        [Tooltip("The space between dashes. With none, the outline is solid.")]
        public float gapLength;

        [Min(0)]
        [Tooltip("The width of each soft edge. A graphic measures it in screen pixels.")]
        public float feather;

        [Min(0)]
        [Tooltip("The diameter of a dot on each value.")]
        public float markerSize;

        [Min(0)]
        [Tooltip("The width of a cross at the rim of each axis whose value is missing.")]
        public float missingMarkSize;

        [Header("Texture")]
        public RadarUV uvMode;

        [Range(0, 0.5f)]
        [Tooltip("The fraction of a frame texture, from each side, that the outline takes.")]
        public float frameBorder = 0.1f;

        [Min(0)]
        [Tooltip("The length of one repeat of a strip texture.")]
        public float stripLength = 64;

        [Header("Backplate")]
        public RadarGrid grid;

        [Min(0)]
        public int gridRings = 4;

        [Min(0)]
        public float gridWidth = 1;

        [Min(0)]
        public float spokeWidth = 1;
        public Color32 gridColor = new Color32(0x90, 0x98, 0xa8, 0x80);
        public Color32 bandColor = new Color32(0x90, 0x98, 0xa8, 0x30);
        public Color32 alternateBandColor = new Color32(0x90, 0x98, 0xa8, 0x18);

        [Space]
        [Tooltip("Multiplies every colour.")]
        public Color32 tint = new Color32(255, 255, 255, 255);

        /// <summary>The part of the texture to use: least u and v, then greatest.</summary>
        [HideInInspector]
        public Vector4 uvRect = new Vector4(0, 0, 1, 1);

        private static readonly ulong ColorWords = FindColorWords();

        public void CopyFrom(RadarStyle other)
        {
            fixed (float* first = &minValue)
            {
                other.CopyTo((MwRadarStyle*)first);
            }
        }

        /// <summary>The style as plain data, for a <see cref="MeshTarget"/> and for jobs.</summary>
        public Frozen Freeze()
        {
            fixed (float* first = &minValue)
            {
                return *(Frozen*)first;
            }
        }

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public void Watch(ChangeWatch watch)
        {
            fixed (float* first = &minValue)
            {
                watch.Mixed((MwRadarStyle*)first, ColorWords);
            }
        }

        // To assign so large a struct, Mono would call out to memcpy, which takes a fifth as long as a chart's build.
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void CopyTo(MwRadarStyle* native)
        {
            fixed (float* first = &minValue)
            {
                var from = (Quarter*)first;
                var to = (Quarter*)native;
                to[0] = from[0];
                to[1] = from[1];
                to[2] = from[2];
                to[3] = from[3];
            }
        }

        private static ulong FindColorWords()
        {
            MwRadarStyle style;
            MwColor*[] colors =
            {
                &style.fill_color, &style.center_color, &style.outline_color, &style.grid_color, &style.band_color,
                &style.alternate_band_color, &style.tint,
            };
            ulong words = 0;
            foreach (MwColor* color in colors)
            {
                words |= ChangeWatch.WordOf(color, &style);
            }

            return words;
        }

        /// <summary>A copy of a style that holds no object, so that it can be a field of a Burst job.</summary>
        public readonly struct Frozen
        {
            internal readonly MwRadarStyle Native;
        }

        /// <summary>A quarter of a style's bytes.</summary>
        [StructLayout(LayoutKind.Sequential, Pack = sizeof(float))]
        internal struct Quarter
        {
            private fixed long words[4];
        }
    }
}
