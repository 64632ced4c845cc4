using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>What each streamline becomes.</summary>
    public enum LineShape
    {
        /// <summary>Line segments, one pixel wide.</summary>
        Hairlines = 0,

        /// <summary>Strips that the package's shader turns to the camera, with the width in local units.</summary>
        Ribbons = 1,

        /// <summary>The same, with the width in pixels.</summary>
        PixelRibbons = 2,
        Tubes = 3,
    }

    /// <summary>Where streamlines take their colours from.</summary>
    public enum LineColoring
    {
        /// <summary>Each point's own colour. With none, traced lines take their scalars', and a component's others their direction's.</summary>
        Points = 0,

        /// <summary>One for each line: the palette's in turn, or well-spread hues.</summary>
        Line = 1,

        /// <summary>Red, green and blue from how much the line runs along the data's own x, y and z.</summary>
        Direction = 2,
        Scalar = 4,

        /// <summary>The hues from red to violet along each line.</summary>
        Hue = 5,
    }

    /// <summary>The colours that scalars run through.</summary>
    public enum ColorMap
    {
        Viridis = 0,

        /// <summary>Blue through grey to red.</summary>
        Diverging = 1,

        /// <summary>The style's gradient.</summary>
        Gradient = 2,
    }

    /// <summary>A volume that streamlines must pass through.</summary>
    public enum LineFilter
    {
        None = 0,

        /// <summary>A sphere whose diameter is the filter size's x.</summary>
        Sphere = 1,
        Box = 2,
    }

    /// <summary>What becomes of lines that fail the mask, a filter or a limit of length.</summary>
    public enum UnselectedLines
    {
        Hidden = 0,

        /// <summary>Drawn in the style's dim colour.</summary>
        Dimmed = 1,
    }

    /// <summary>What each UV's v measures.</summary>
    public enum LineUV
    {
        /// <summary>The distance since the line's start or last gap.</summary>
        Distance = 0,

        /// <summary>Each point's time, so that dashes move at the flow's own speed.</summary>
        Time = 1,
    }

    /// <summary>The look of streamlines, and which of them to draw.</summary>
    [Serializable]
    public sealed class LineStyle
    {
        private const int GradientSteps = 256;

        [ThreadStatic]
        private static Color32[] gradientSamples;

        public LineShape shape;

        [Min(0)]
        public float width = 1;

        [Range(3, 32)]
        [Tooltip("The sides of a tube.")]
        public int sides = 6;

        [Tooltip("Light hairlines and ribbons by their direction, so that a dense bundle shows its depth.")]
        public bool lit;

        [Tooltip("What dashes move along. By time, they move at the flow's own speed.")]
        public LineUV uvMode;

        [Header("Colour")]
        public LineColoring coloring;
        public ColorMap colorMap;
        public Gradient gradient = new Gradient();

        [Tooltip("The scalars at the two ends of the colour map. If they are equal, the least and greatest are used.")]
        public Vector2 scalarRange;

        [Tooltip("Multiplies every colour.")]
        public Color32 tint = new Color32(255, 255, 255, 255);

        [Header("Selection")]
        [Min(0)]
        [Tooltip("Drop points while the line stays within this distance of them.")]
        public float simplify;

        [Min(1)]
        public int everyNth = 1;

        [Min(0)]
        public float minLength;

        [Min(0)]
        public float maxLength = float.PositiveInfinity;
        public LineFilter filter;
        public Vector3 filterCenter;
        public Vector3 filterSize = Vector3.one;
        public UnselectedLines unselected;
        public Color32 dimColor = new Color32(128, 128, 128, 32);

        /// <summary>The channels that a buffer needs for this shape.</summary>
        public MeshChannels Channels => shape switch
        {
            LineShape.Hairlines => lit ? MeshChannels.Canvas | MeshChannels.Tangents : MeshChannels.Canvas,
            LineShape.Tubes => MeshChannels.Scene,
            _ => MeshChannels.Canvas | MeshChannels.Ribbons,
        };

        /// <summary>
        /// The style as plain data, for a <see cref="MeshTarget"/> and for jobs. It leaves out the gradient, whose
        /// colours go in <see cref="LineData.Palette"/>.
        /// </summary>
        public Frozen Freeze() => new Frozen(ToNative());

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public unsafe void Watch(ChangeWatch watch)
        {
            MwLineStyle native = ToNative();
            watch.TakeColors(ref native.coloring);
            watch.TakeColors(ref native.color_map);
            watch.TakeColors(ref *(Vector2*)native.scalar_range);
            watch.TakeColors(ref native.tint);
            watch.TakeColors(ref native.dim_color);
            watch.Shape(native);
            watch.Colors(SampleGradient());
        }

        /// <summary>
        /// The gradient's colours, or none if it is not used. The thread's next call overwrites them.
        /// </summary>
        internal ReadOnlySpan<Color32> SampleGradient()
        {
            // Traced lines have no colours of their own, and take those of their scalars.
            bool mayUseScalars = coloring == LineColoring.Scalar || coloring == LineColoring.Points;
            if (!mayUseScalars || colorMap != ColorMap.Gradient)
            {
                return default;
            }

            Color32[] samples = gradientSamples ??= new Color32[GradientSteps];
            for (int i = 0; i < GradientSteps; i++)
            {
                samples[i] = gradient.Evaluate(i / (GradientSteps - 1f));
            }

            return samples;
        }

        internal unsafe MwLineStyle ToNative()
        {
            var native = new MwLineStyle
            {
                shape = (MwLineShape)shape,
                width = width,
                sides = (uint)Math.Max(sides, 0),
                coloring = (MwLineColoring)coloring,
                color_map = (MwColorMap)colorMap,
                tint = tint.ToNative(),
                simplify = simplify,
                every_nth = (uint)Math.Max(everyNth, 0),
                min_length = minLength,
                max_length = Math.Min(maxLength, NativeMethods.MW_MAX_MAGNITUDE),
                filter = (MwLineFilter)filter,
                unselected = (MwUnselected)unselected,
                dim_color = dimColor.ToNative(),
                uv_mode = (MwLineUvMode)uvMode,
                lit = lit.ToNative(),
            };
            *(Vector2*)native.scalar_range = scalarRange;
            *(Vector3*)native.filter_center = filterCenter;
            *(Vector3*)native.filter_size = filterSize;
            return native;
        }

        /// <summary>A copy of a style that holds no object, so that it can be a field of a Burst job.</summary>
        public readonly struct Frozen
        {
            internal readonly MwLineStyle Native;

            internal Frozen(in MwLineStyle native) => Native = native;
        }
    }
}
