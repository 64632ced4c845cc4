using UnityEngine;

namespace Meshwright
{
    /// <summary>Where and how a <see cref="LineGraph"/> is shown.</summary>
    public struct GraphLayout
    {
        /// <summary>What the ranges fill, with y up.</summary>
        public Rect Rect;

        /// <summary>One screen pixel, in the rectangle's units. Feathers are measured in it, and detail thinned to it.</summary>
        public float PixelSize;

        /// <summary>What multiplies every colour.</summary>
        public Color Tint;

        /// <summary>
        /// The part of a texture that lines use: least u and v, then greatest. With none, their UVs are planar, which
        /// takes fewer vertices.
        /// </summary>
        public Vector4? UVRect;

        /// <summary>Whether samples are positions in the rectangle's own units, whatever the ranges say.</summary>
        public bool IsUnscaled;

        /// <summary>What to build with in place of the colours, or null.</summary>
        internal GraphInks Inks;

        public GraphLayout(Rect rect, float pixelSize = 1)
        {
            Rect = rect;
            PixelSize = pixelSize;
            Tint = Color.white;
            UVRect = null;
            IsUnscaled = false;
            Inks = null;
        }
    }

    /// <summary>What an axis came to, for its data.</summary>
    public readonly struct GraphScale
    {
        /// <summary>The value at the left or the bottom.</summary>
        public readonly float Min;

        /// <summary>The value at the right or the top.</summary>
        public readonly float Max;

        /// <summary>Grid lines lie at the multiples of this. It is zero if there is no grid.</summary>
        public readonly float GridStep;

        internal GraphScale(in Native.MwGraphScale native)
        {
            Min = native.min;
            Max = native.max;
            GridStep = native.grid_step;
        }
    }

    /// <summary>A sample that a graph shows.</summary>
    public readonly struct GraphSample
    {
        public readonly int Series;

        /// <summary>Its number within the series.</summary>
        public readonly int Index;

        /// <summary>Its x and y, as data.</summary>
        public readonly Vector2 Value;

        /// <summary>Where it is drawn, in the units of the graph's rectangle.</summary>
        public readonly Vector2 Position;

        /// <summary>How far that is from the point asked about.</summary>
        public readonly float Distance;

        internal unsafe GraphSample(Native.MwGraphHit hit, Vector2 value)
        {
            Series = hit.series;
            Index = (int)hit.sample;
            Value = value;
            Position = new Vector2(hit.position[0], hit.position[1]);
            Distance = hit.distance;
        }

        /// <summary>The same sample, with its position in other coordinates.</summary>
        internal GraphSample(in GraphSample sample, Vector2 position)
        {
            this = sample;
            Position = position;
        }
    }
}
