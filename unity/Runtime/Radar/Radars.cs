using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The colours of one series of a radar chart.</summary>
    [Serializable]
    public struct SeriesColors
    {
        public Color32 fill;
        public Color32 outline;
    }

    /// <summary>What lies under a point of a radar chart.</summary>
    public readonly struct RadarHit
    {
        /// <summary>The axis nearest in angle, or -1 if the point is on neither the chart nor a series.</summary>
        public readonly int Axis;

        /// <summary>The topmost series that holds the point, or -1.</summary>
        public readonly int Series;

        internal RadarHit(int axis, int series) => (Axis, Series) = (axis, series);
    }

    /// <summary>One radar chart. Each span but the values may be empty.</summary>
    public ref struct RadarData
    {
        /// <summary>A value for each axis, series after series.</summary>
        public ReadOnlySpan<float> Values;

        /// <summary>The number of axes, or 0 if the values are one series.</summary>
        public int AxisCount;
        public Vector2 Center;

        /// <summary>The value at the centre and at the rim of each axis.</summary>
        public ReadOnlySpan<Vector2> AxisRanges;

        /// <summary>The fill colour at each axis.</summary>
        public ReadOnlySpan<Color32> AxisColors;
        public ReadOnlySpan<SeriesColors> SeriesColors;
    }

    /// <summary>
    /// Builds and queries radar charts, in XY and facing -Z. The first axis points up and the rest follow clockwise.
    /// </summary>
    public static unsafe class Radars
    {
        private enum Task
        {
            Build,
            Points,
            Pick,
        }

        /// <summary>Adds a chart of one series round the origin.</summary>
        public static void AddRadar(this MeshBuffer buffer, ReadOnlySpan<float> values, RadarStyle style)
        {
            fixed (float* valueData = values)
            {
                MwRadar* native = buffer.Radar;
                native->values = valueData;
                native->axis_count = (uint)values.Length;
                style.CopyTo(&native->style);
                while (buffer.MustRetry(NativeMethods.mw_radar_build(buffer.NativeContext, native, 1, buffer.Native)))
                {
                }
            }
        }

        public static void AddRadar(this MeshBuffer buffer, in RadarData chart, RadarStyle style) =>
            Run(Task.Build, chart, style, buffer, null);

        /// <summary>
        /// Adds a chart of one series round each centre, in one call. The values run chart after chart.
        /// </summary>
        public static void AddRadars(
            this MeshBuffer buffer, ReadOnlySpan<float> values, ReadOnlySpan<Vector2> centers, RadarStyle style)
        {
            if (centers.IsEmpty)
            {
                return;
            }

            fixed (void* valueData = values, centerData = centers)
            {
                var native = new MwRadar
                {
                    values = (float*)valueData,
                    axis_count = Divide(values.Length, centers.Length),
                    series_count = 1,
                };
                style.CopyTo(&native.style);
                while (buffer.MustRetry(NativeMethods.mw_radar_build_copies(
                    buffer.NativeContext, &native, (float*)centerData, (uint)centers.Length, buffer.Native)))
                {
                }
            }
        }

        /// <summary>Writes the tip of each axis, and then the point of each value.</summary>
        public static void GetPoints(in RadarData chart, RadarStyle style, Span<Vector2> points)
        {
            fixed (Vector2* pointData = points.Slice(
                0, chart.Values.Length + (chart.AxisCount == 0 ? chart.Values.Length : chart.AxisCount)))
            {
                Run(Task.Points, chart, style, null, pointData);
            }
        }

        public static RadarHit Pick(in RadarData chart, RadarStyle style, Vector2 point) =>
            Run(Task.Pick, chart, style, null, &point);

        private static uint Divide(int values, int groups)
        {
            return groups > 0 && values % groups == 0
                ? (uint)(values / groups)
                : throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, $"{values} values do not divide by {groups} axes or charts");
        }

        private static RadarHit Run(Task task, in RadarData chart, RadarStyle style, MeshBuffer buffer, Vector2* points)
        {
            int axes = chart.AxisCount == 0 ? chart.Values.Length : chart.AxisCount;
            uint series = Divide(chart.Values.Length, axes);
            Context.CheckLength(nameof(chart.AxisRanges), chart.AxisRanges.Length, axes);
            Context.CheckLength(nameof(chart.AxisColors), chart.AxisColors.Length, axes);
            Context.CheckLength(nameof(chart.SeriesColors), chart.SeriesColors.Length, (int)series);
            fixed (void* values = chart.Values, ranges = chart.AxisRanges, axisColors = chart.AxisColors,
                seriesColors = chart.SeriesColors)
            {
                var native = new MwRadar
                {
                    values = (float*)values,
                    axis_ranges = (float*)ranges,
                    axis_colors = (MwColor*)axisColors,
                    series_colors = (MwSeriesColors*)seriesColors,
                    axis_count = (uint)axes,
                    series_count = series,
                };
                *(Vector2*)native.center = chart.Center;
                style.CopyTo(&native.style);
                var hit = default(MwRadarHit);
                if (task == Task.Build)
                {
                    while (buffer.MustRetry(
                        NativeMethods.mw_radar_build(buffer.NativeContext, &native, 1, buffer.Native)))
                    {
                    }
                }
                else
                {
                    Context context = Context.ForThread;
                    context.Check(task == Task.Points
                        ? NativeMethods.mw_radar_points(context.Pointer, &native, (float*)points)
                        : NativeMethods.mw_radar_pick(context.Pointer, &native, points->x, points->y, &hit));
                }

                return new RadarHit(hit.axis, hit.series);
            }
        }
    }
}
