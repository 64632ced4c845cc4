using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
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

    /// <summary>Which parts of a series are drawn.</summary>
    public enum SeriesDisplay
    {
        Filled = 0,

        /// <summary>The outline and the markers, with no fill.</summary>
        Hollow = 1,

        /// <summary>Nothing. It cannot be picked.</summary>
        Hidden = 2,
    }

    /// <summary>What one series of a radar chart has in place of the style's fields of the same names.</summary>
    // The fields lie exactly as those of MwSeriesLook do.
    [Serializable]
    public struct SeriesLook : IEquatable<SeriesLook>
    {
        public SeriesDisplay display;

        [Min(0)]
        public float outlineWidth;

        [Min(0)]
        [Tooltip("The length of each dash. With none, the dashes are dots.")]
        public float dashLength;

        [Min(0)]
        [Tooltip("The space between dashes. With none, the outline is solid.")]
        public float gapLength;

        [Min(0)]
        public float markerSize;

        /// <summary>The look that a style gives every series.</summary>
        public SeriesLook(RadarStyle style)
        {
            Argument.RequireStyle(style);
            display = SeriesDisplay.Filled;
            outlineWidth = style.outlineWidth;
            dashLength = style.dashLength;
            gapLength = style.gapLength;
            markerSize = style.markerSize;
        }

        public static bool operator ==(SeriesLook left, SeriesLook right) => left.Equals(right);

        public static bool operator !=(SeriesLook left, SeriesLook right) => !left.Equals(right);

        public readonly bool Equals(SeriesLook other) => display == other.display && outlineWidth == other.outlineWidth
            && dashLength == other.dashLength && gapLength == other.gapLength && markerSize == other.markerSize;

        public override readonly bool Equals(object obj) => obj is SeriesLook other && Equals(other);

        public override readonly int GetHashCode() =>
            HashCode.Combine(display, outlineWidth, dashLength, gapLength, markerSize);
    }

    /// <summary>What lies under a point of a radar chart.</summary>
    public readonly struct RadarHit
    {
        /// <summary>The axis nearest in angle, or -1 if the point is on neither the chart nor a series.</summary>
        public readonly int Axis;

        /// <summary>The topmost series that holds the point, or -1.</summary>
        public readonly int Series;

        internal RadarHit(int axis, int series)
        {
            Axis = axis;
            Series = series;
        }

        internal static RadarHit None => new RadarHit(-1, -1);

        internal bool IsAnything => Axis >= 0 || Series >= 0;
    }

    /// <summary>One radar chart. Each span but the values may be empty.</summary>
    public ref struct RadarData
    {
        /// <summary>A value for each axis, series after series. NaN is a missing value.</summary>
        public ReadOnlySpan<float> Values;

        /// <summary>The number of axes, or 0 if the values are one series.</summary>
        public int AxisCount;
        public Vector2 Center;

        /// <summary>The value at the centre and at the rim of each axis.</summary>
        public ReadOnlySpan<Vector2> AxisRanges;

        /// <summary>The fill colour at each axis.</summary>
        public ReadOnlySpan<Color32> AxisColors;
        public ReadOnlySpan<SeriesColors> SeriesColors;
        public ReadOnlySpan<SeriesLook> SeriesLooks;

        internal readonly int Axes => AxisCount == 0 ? Values.Length : AxisCount;
    }

    /// <summary>
    /// Builds and queries radar charts, in XY and facing -Z. The first axis points up and the rest follow clockwise.
    /// </summary>
    public static unsafe class Radars
    {
        /// <summary>Adds a chart of one series round the origin.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void AddRadar(this MeshBuffer buffer, ReadOnlySpan<float> values, RadarStyle style) =>
            buffer.AddRadar(values, 0, 0, style);

        /// <summary>The same round any centre.</summary>
        // On Mono, describing a chart afresh or entering a try block would cost a good part of the build. So this one
        // call reuses the buffer's description, and nothing that it does during its lease can throw.
        internal static void AddRadar(this MeshBuffer buffer, ReadOnlySpan<float> values, float x, float y, RadarStyle style)
        {
            Argument.RequireStyle(style);
            bool isBuilt;
            fixed (float* valueData = values)
            fixed (MwRadar* native = &buffer.Radar)
            fixed (MeshTarget* target = &buffer.Target)
            {
                buffer.BeginUse();
                native->values = valueData;
                native->axis_count = (uint)values.Length;
                native->center[0] = x;
                native->center[1] = y;
                style.CopyTo(&native->style);
                MwStatus status = NativeMethods.mw_radar_build(target->Context, native, 1, &target->Mesh);
                isBuilt = status == MwStatus.Ok && target->Mesh.vertex_capacity > 0;
                buffer.EndUse();
            }

            if (!isBuilt)
            {
                AddRadarSlowly(buffer, values, x, y, style);
            }
        }

        public static void AddRadar(this MeshBuffer buffer, List<float> values, RadarStyle style) =>
            buffer.AddRadar(values.ToSpan(), style);

        public static void AddRadar(this MeshBuffer buffer, in RadarData chart, RadarStyle style)
        {
            Argument.RequireStyle(style);
            using MeshBuffer.Lease lease = buffer.Use();
            while (buffer.MustRetry(buffer.Target.AddRadar(chart, style.Freeze())))
            {
            }
        }

        /// <summary>
        /// Adds a chart of one series round each centre, in one call. The values run chart after chart.
        /// </summary>
        public static void AddRadars(
            this MeshBuffer buffer, ReadOnlySpan<float> values, ReadOnlySpan<Vector2> centers, RadarStyle style)
        {
            Argument.RequireStyle(style);
            using MeshBuffer.Lease lease = buffer.Use();
            while (buffer.MustRetry(buffer.Target.AddRadars(values, centers, style.Freeze())))
            {
            }
        }

        /// <summary>Adds a chart of one series round the origin.</summary>
        public static BuildResult AddRadar(
            this ref MeshTarget target, ReadOnlySpan<float> values, in RadarStyle.Frozen style) =>
            target.AddRadar(new RadarData { Values = values }, style);

        public static BuildResult AddRadar(this ref MeshTarget target, in RadarData chart, in RadarStyle.Frozen style)
        {
            fixed (MeshTarget* pinned = &target)
            {
                return Call(chart, style, new BuildCall(pinned));
            }
        }

        /// <summary>
        /// Adds a chart of one series round each centre, in one call. The values run chart after chart.
        /// </summary>
        public static BuildResult AddRadars(
            this ref MeshTarget target,
            ReadOnlySpan<float> values,
            ReadOnlySpan<Vector2> centers,
            in RadarStyle.Frozen style)
        {
            if (centers.IsEmpty)
            {
                return BuildResult.Ok;
            }

            if (values.Length % centers.Length != 0)
            {
                return new BuildResult(CallFault.UnevenValues, values.Length, centers.Length);
            }

            fixed (void* valueData = values, centerData = centers)
            fixed (MwMesh* mesh = &target.Mesh)
            {
                var native = new MwRadar
                {
                    values = (float*)valueData,
                    axis_count = (uint)(values.Length / centers.Length),
                    series_count = 1,
                    style = style.Native,
                };
                return target.TryBegin(out BuildResult refusal)
                    ? target.End(NativeMethods.mw_radar_build_copies(
                        target.Context, &native, (float*)centerData, (uint)centers.Length, mesh))
                    : refusal;
            }
        }

        /// <summary>Writes the tip of each axis, and then the point of each value.</summary>
        public static void GetPoints(in RadarData chart, RadarStyle style, Span<Vector2> points)
        {
            Argument.RequireStyle(style);
            Context context = Context.ForThread;
            fixed (Vector2* pointData = points.Slice(0, chart.Axes + chart.Values.Length))
            {
                context.Check(Call(chart, style.Freeze(), new PointsCall { Context = context, Points = pointData }));
            }
        }

        public static RadarHit Pick(in RadarData chart, RadarStyle style, Vector2 point)
        {
            Argument.RequireStyle(style);
            Context context = Context.ForThread;
            MwRadarHit hit = default;
            context.Check(Call(chart, style.Freeze(), new PickCall { Context = context, Point = point, Hit = &hit }));
            return new RadarHit(hit.axis, hit.series);
        }

        // The general route grows the buffer, or throws. It is apart so that the quick one need not clear its locals.
        private static void AddRadarSlowly(MeshBuffer buffer, ReadOnlySpan<float> values, float x, float y, RadarStyle style) =>
            buffer.AddRadar(new RadarData { Values = values, Center = new Vector2(x, y) }, style);

        private static BuildResult Call<TCall>(in RadarData chart, in RadarStyle.Frozen style, TCall call)
            where TCall : struct, IPluginCall<MwRadar>
        {
            int axes = chart.Axes;
            if (axes < 0 || (axes > 0 && chart.Values.Length % axes != 0))
            {
                return new BuildResult(CallFault.UnevenValues, chart.Values.Length, axes);
            }

            // With no axes at all, the plugin says how many a chart needs.
            int series = axes > 0 ? chart.Values.Length / axes : 1;
            BuildResult check = BuildResult.Ok
                .Require(InputArray.AxisRanges, chart.AxisRanges.Length, axes)
                .Require(InputArray.AxisColors, chart.AxisColors.Length, axes)
                .Require(InputArray.SeriesColors, chart.SeriesColors.Length, series)
                .Require(InputArray.SeriesLooks, chart.SeriesLooks.Length, series);
            if (!check.Succeeded)
            {
                return check;
            }

            fixed (void* values = chart.Values, ranges = chart.AxisRanges)
            fixed (void* axisColors = chart.AxisColors, seriesColors = chart.SeriesColors, looks = chart.SeriesLooks)
            {
                var native = new MwRadar
                {
                    values = (float*)values,
                    axis_ranges = (float*)ranges,
                    axis_colors = (MwColor*)axisColors,
                    series_colors = (MwSeriesColors*)seriesColors,
                    series_looks = (MwSeriesLook*)looks,
                    axis_count = (uint)axes,
                    series_count = (uint)series,
                    style = style.Native,
                };
                *(Vector2*)native.center = chart.Center;
                return call.Invoke(&native);
            }
        }

        private readonly struct BuildCall : IPluginCall<MwRadar>
        {
            private readonly MeshTarget* target;

            public BuildCall(MeshTarget* target) => this.target = target;

            public BuildResult Invoke(MwRadar* description) => target->TryBegin(out BuildResult refusal)
                ? target->End(NativeMethods.mw_radar_build(target->Context, description, 1, &target->Mesh))
                : refusal;
        }

        private struct PointsCall : IPluginCall<MwRadar>
        {
            public Context Context;
            public Vector2* Points;

            public BuildResult Invoke(MwRadar* description) =>
                new BuildResult(NativeMethods.mw_radar_points(Context.Pointer, description, (float*)Points));
        }

        private struct PickCall : IPluginCall<MwRadar>
        {
            public Context Context;
            public Vector2 Point;
            public MwRadarHit* Hit;

            public BuildResult Invoke(MwRadar* description) =>
                new BuildResult(NativeMethods.mw_radar_pick(Context.Pointer, description, Point.x, Point.y, Hit));
        }
    }
}
