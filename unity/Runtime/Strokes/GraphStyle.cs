using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Where the range of a graph's axis comes from.</summary>
    public enum AxisRange
    {
        /// <summary>From min to max. Data beyond them is drawn outside the rectangle.</summary>
        Unclipped = 0,

        /// <summary>From min to max. Data beyond them is cut off.</summary>
        Fixed = 1,

        /// <summary>From the least value to the greatest.</summary>
        Fit = 2,

        /// <summary>As Fit, widened to round values, so that it seldom changes as data arrives.</summary>
        FitRounded = 3,
    }

    /// <summary>One axis of a graph.</summary>
    [Serializable]
    public struct GraphAxis
    {
        public AxisRange range;

        [Tooltip("The value at the left or the bottom, unless the range is fitted.")]
        public float min;

        [Tooltip("The value at the right or the top, unless the range is fitted.")]
        public float max;

        [Min(0)]
        [Tooltip("The most cells into which grid lines divide the range. They lie at round values. Zero is no grid.")]
        public int gridCells;

        /// <summary>An axis that shows only the data from one value to another.</summary>
        public static GraphAxis Fixed(float min, float max, int gridCells = 0) =>
            new GraphAxis { range = AxisRange.Fixed, min = min, max = max, gridCells = gridCells };

        /// <summary>An axis that runs from the least value to the greatest.</summary>
        public static GraphAxis Fit(int gridCells = 0) =>
            new GraphAxis { range = AxisRange.Fit, max = 1, gridCells = gridCells };

        /// <summary>An axis that runs between round values that enclose the data.</summary>
        public static GraphAxis FitRounded(int gridCells = 0) =>
            new GraphAxis { range = AxisRange.FitRounded, max = 1, gridCells = gridCells };

        internal readonly MwGraphAxis ToNative() =>
            new MwGraphAxis { range = (MwAxisRange)range, min = min, max = max, grid_cells = (uint)gridCells };
    }

    /// <summary>The axes and the grid of a graph.</summary>
    [Serializable]
    public sealed class GraphStyle
    {
        public GraphAxis x = new GraphAxis { max = 1 };
        public GraphAxis y = new GraphAxis { max = 1 };

        [Min(0)]
        public float gridWidth = 1;

        [Min(0)]
        [Tooltip("The width of the grid's soft edge, in screen pixels.")]
        public float gridFeather;

        public Color32 gridColor = new Color32(255, 255, 255, 38);

        /// <summary>The style as plain data.</summary>
        public Frozen Freeze() => new Frozen(ToNative());

        /// <summary>Lists every field, so that a component notices a change to one.</summary>
        public void Watch(ChangeWatch watch)
        {
            MwGraphStyle native = ToNative();
            watch.TakeColors(ref native.grid_color);
            watch.Shape(native);
        }

        internal MwGraphStyle ToNative() => new MwGraphStyle
        {
            x = x.ToNative(),
            y = y.ToNative(),
            grid_width = gridWidth,
            grid_feather = gridFeather,
            grid_color = gridColor.ToNative(),
        };

        /// <summary>A copy of a style that holds no object.</summary>
        public readonly struct Frozen
        {
            internal readonly MwGraphStyle Native;

            internal Frozen(in MwGraphStyle native) => Native = native;
        }
    }
}
