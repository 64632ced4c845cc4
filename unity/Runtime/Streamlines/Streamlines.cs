using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Streamlines. A point that is not finite is a gap. Each span but the points may be empty.</summary>
    public ref struct LineData
    {
        public ReadOnlySpan<Vector3> Points;

        /// <summary>
        /// The point at which each line starts, and the last one ends. With none, the points are one line.
        /// </summary>
        public ReadOnlySpan<int> Offsets;

        /// <summary>Each point's colour.</summary>
        public ReadOnlySpan<Color32> Colors;

        /// <summary>Each point's scalar.</summary>
        public ReadOnlySpan<float> Scalars;

        /// <summary>When the flow reaches each point, for <see cref="LineUV.Time"/>.</summary>
        public ReadOnlySpan<float> Times;

        /// <summary>False for each line that is not to be selected.</summary>
        public ReadOnlySpan<bool> Mask;

        /// <summary>Volumes that select lines, together with the style's own.</summary>
        public ReadOnlySpan<FilterVolume> Filters;

        /// <summary>What multiplies the width at each point.</summary>
        public ReadOnlySpan<float> PointWidths;

        /// <summary>What multiplies the width of each line.</summary>
        public ReadOnlySpan<float> LineWidths;

        /// <summary>The colours that lines take in turn, or those of a frozen style's gradient.</summary>
        public ReadOnlySpan<Color32> Palette;

        /// <summary>
        /// Whether y was the data's own z, so that colouring by direction keeps the data's convention.
        /// </summary>
        public bool WasZUp;

        /// <summary>The first line to use, so that a set can be split over jobs or meshes.</summary>
        public int First;

        /// <summary>The number of lines to use, or null for all the rest.</summary>
        public int? Count;

        // A component would rather show direction than plain white.
        internal bool PrefersDirection;

        // Traced lines would rather show their scalars than either.
        internal bool PrefersScalars;

        // The range for a style that has none. If its ends are equal too, the plugin takes the least and the greatest.
        internal Vector2 ScalarRange;

        // What a component draws with, in place of its style's width.
        internal float? Width;

        // Anything but Both draws the mask's lines alone, and leaves filters and limits of length out.
        internal LineLayer Layer;
    }

    /// <summary>The streamline that a ray meets.</summary>
    public readonly struct LineHit
    {
        /// <summary>The line's number, or -1 if the ray meets none.</summary>
        public readonly int Line;

        /// <summary>The number, within the line, of the point that starts the segment.</summary>
        public readonly int Point;

        /// <summary>How far along the ray it is.</summary>
        public readonly float Distance;

        /// <summary>The point of the line that is nearest to the ray.</summary>
        public readonly Vector3 Position;

        internal LineHit(int line, int point, float distance, Vector3 position)
        {
            Line = line;
            Point = point;
            Distance = distance;
            Position = position;
        }
    }

    /// <summary>Builds and queries streamlines.</summary>
    public static unsafe class Streamlines
    {
        // Lines of fewer points than these take less than about half a millisecond, which is too little to wake workers for.
        private const int LeastSharedTubePoints = 10_000;
        private const int LeastSharedRibbonPoints = 40_000;
        private const int LeastSharedHairlinePoints = 500_000;

        [ThreadStatic]
        private static int[] selectedLines;

        /// <summary>Adds lines to a buffer that has the style's <see cref="LineStyle.Channels"/>, or fewer.</summary>
        public static void AddLines(this MeshBuffer buffer, in LineData lines, LineStyle style)
        {
            Argument.RequireStyle(style);
            buffer.AddLines(WithGradient(lines, style), style.Freeze());
        }

        /// <summary>Adds a file's lines straight from the plugin's memory, with no managed copy.</summary>
        public static void AddLines(this MeshBuffer buffer, LineFile file, LineStyle style, int scalarChannel = 0)
        {
            Argument.RequireStyle(style);
            using NativeHandle.Lease lease = file.Share();
            buffer.AddLines(LineFile.View(lease, scalarChannel), style);
        }

        public static BuildResult AddLines(this ref MeshTarget target, in LineData lines, in LineStyle.Frozen style)
        {
            fixed (MeshTarget* pinned = &target)
            {
                return Call(lines, style, new BuildCall(pinned));
            }
        }

        /// <summary>
        /// Replaces a mesh's contents with lines, written straight into its own memory. For a large set that is built
        /// once, this saves a copy and the memory of a buffer. It runs on the main thread.
        /// </summary>
        public static void BuildInto(Mesh mesh, in LineData lines, LineStyle style)
        {
            Argument.RequireStyle(style);
            LineData colored = WithGradient(lines, style);
            (long vertices, long indices) = Size(colored, style.Freeze());
            if (vertices == 0)
            {
                mesh.Clear(false);
                return;
            }

            Context context = Context.ForThread;
            using var direct = new DirectMesh(context, style.Channels, (int)vertices, (int)indices);
            context.Check(direct.Target.AddLinesWithWorkers(colored, style.Freeze()));
            direct.ApplyTo(mesh);
        }

        /// <summary>The same straight from the plugin's memory, with no managed copy.</summary>
        public static void BuildInto(Mesh mesh, LineFile file, LineStyle style, int scalarChannel = 0)
        {
            Argument.RequireStyle(style);
            using NativeHandle.Lease lease = file.Share();
            BuildInto(mesh, LineFile.View(lease, scalarChannel), style);
        }

        /// <summary>
        /// The first selected line that passes within a radius of a ray, or failing that the first dimmed one. It tests
        /// every segment: to pick from the same lines often, use a <see cref="LineIndex"/>.
        /// </summary>
        public static LineHit Pick(in LineData lines, LineStyle style, Ray ray, float radius) =>
            Pick(null, lines, style, ray, radius);

        /// <summary>Fills a list with the numbers of the lines that pass the mask, the filters and the style.</summary>
        public static void GetSelected(in LineData lines, LineStyle style, List<int> numbers)
        {
            Argument.RequireStyle(style);
            Setter.Change(numbers, Select(lines, style.Freeze(), ref selectedLines));
        }

        /// <summary>The size of some lines' bounds, and a width that leaves gaps between them, from a sample.</summary>
        public static (Vector3 Size, float SuitedWidth) Measure(in LineData lines)
        {
            MwLineMeasures measures = default;
            Query(lines, Defaults.Style, new MeasureCall { Measures = &measures });
            return (*(Vector3*)measures.size, measures.suited_width);
        }

        /// <summary>Adds lines whose palette holds the style's gradient, if it has one.</summary>
        internal static void AddLines(this MeshBuffer buffer, in LineData lines, in LineStyle.Frozen style)
        {
            using MeshBuffer.Lease lease = buffer.Use();
            while (buffer.MustRetry(buffer.Target.AddLinesWithWorkers(lines, style)))
            {
            }
        }

        /// <summary>Shares a large build with Unity's workers, if this thread can. Burst cannot compile it.</summary>
        internal static BuildResult AddLinesWithWorkers(this ref MeshTarget target, in LineData lines, in LineStyle.Frozen style)
        {
            fixed (MeshTarget* pinned = &target)
            {
                return Call(lines, style, new SharedBuildCall(pinned));
            }
        }

        /// <summary>The numbers of the selected lines, in an array that is made or grown as they need.</summary>
        internal static ReadOnlySpan<int> Select(in LineData lines, in LineStyle.Frozen style, ref int[] numbers)
        {
            numbers ??= Array.Empty<int>();
            Capacity.Reserve(ref numbers, (int)lines.Offsets.PartCount());
            uint count = 0;
            fixed (int* found = numbers)
            {
                Context.ForThread.Check(Call(lines, style, new SelectCall { Numbers = (uint*)found, Count = &count }));
            }

            return new ReadOnlySpan<int>(numbers, 0, (int)count);
        }

        internal static LineHit Pick(MwLineIndex* index, in LineData lines, LineStyle style, Ray ray, float radius)
        {
            Argument.RequireStyle(style);
            LineHit hit = default;
            Query(lines, style, new PickCall { Index = index, Ray = ray, Radius = radius, Hit = (MwLineHit*)&hit });
            return hit;
        }

        /// <summary>Makes a call that uses <see cref="Context.ForThread"/>, and throws if it fails.</summary>
        internal static void Query<TCall>(in LineData lines, LineStyle style, TCall call)
            where TCall : struct, IPluginCall<MwLines> =>
            Context.ForThread.Check(Call(WithGradient(lines, style), style.Freeze(), call));

        internal static bool IsColoredByScalar(in LineData lines, LineStyle style) =>
            ChooseColoring(lines, (MwLineColoring)style.coloring) == MwLineColoring.Scalar;

        /// <summary>An upper bound on the vertices and indices that lines would add.</summary>
        internal static (long Vertices, long Indices) Size(in LineData lines, in LineStyle.Frozen style)
        {
            Context context = Context.ForThread;
            var nowhere = new MeshTarget(context.Pointer);
            BuildResult result = nowhere.AddLinesWithWorkers(lines, style);
            if (result.Status != BuildStatus.BufferTooSmall)
            {
                context.Check(result);
            }

            return (nowhere.NeededVertices, nowhere.NeededIndices);
        }

        /// <summary>Makes the style's gradient the palette, if it uses one.</summary>
        internal static void TakeGradient(ref LineData lines, LineStyle style)
        {
            ReadOnlySpan<Color32> gradient = style.SampleGradient();
            if (!gradient.IsEmpty)
            {
                lines.Palette = gradient;
            }
        }

        private static LineData WithGradient(LineData lines, LineStyle style)
        {
            TakeGradient(ref lines, style);
            return lines;
        }

        private static MwLineColoring ChooseColoring(in LineData lines, MwLineColoring asked)
        {
            bool lacksColors = asked == MwLineColoring.Points && lines.Colors.IsEmpty;
            if (lacksColors && lines.PrefersScalars && !lines.Scalars.IsEmpty)
            {
                return MwLineColoring.Scalar;
            }

            if (asked == MwLineColoring.Direction || (lacksColors && lines.PrefersDirection))
            {
                return lines.WasZUp ? MwLineColoring.DirectionZUp : MwLineColoring.Direction;
            }

            return asked;
        }

        private static BuildResult Call<TCall>(in LineData lines, in LineStyle.Frozen style, TCall call)
            where TCall : struct, IPluginCall<MwLines>
        {
            int count = lines.Points.Length;
            uint lineCount = lines.Offsets.PartCount();
            BuildResult check = BuildResult.Ok
                .Require(InputArray.Colors, lines.Colors.Length, count)
                .Require(InputArray.Scalars, lines.Scalars.Length, count)
                .Require(InputArray.Times, lines.Times.Length, count)
                .Require(InputArray.Mask, lines.Mask.Length, (int)lineCount)
                .Require(InputArray.PointWidths, lines.PointWidths.Length, count)
                .Require(InputArray.LineWidths, lines.LineWidths.Length, (int)lineCount)
                .RequireSelection(lineCount, lines.First, lines.Count, out uint linesAfter);
            if (!check.Succeeded)
            {
                return check;
            }

            int* oneLine = stackalloc int[] { 0, count };
            fixed (void* points = lines.Points, offsets = lines.Offsets, colors = lines.Colors, scalars = lines.Scalars)
            fixed (void* pointWidths = lines.PointWidths, lineWidths = lines.LineWidths, palette = lines.Palette)
            fixed (void* times = lines.Times, mask = lines.Mask, filters = lines.Filters)
            {
                var native = new MwLines
                {
                    points = (float*)points,
                    offsets = (uint*)(offsets == null ? oneLine : offsets),
                    colors = (MwColor*)colors,
                    scalars = (float*)scalars,
                    point_widths = (float*)pointWidths,
                    line_widths = (float*)lineWidths,
                    palette = (MwColor*)palette,
                    times = (float*)times,
                    mask = (byte*)mask,
                    filters = (MwFilterVolume*)filters,
                    filter_count = (uint)lines.Filters.Length,
                    point_count = (uint)count,
                    line_count = lineCount,
                    palette_count = (uint)lines.Palette.Length,
                    skip_first = (uint)lines.First,
                    skip_last = linesAfter,
                    style = style.Native,
                };
                native.style.coloring = ChooseColoring(lines, native.style.coloring);
                native.style.width = lines.Width.GetValueOrDefault(native.style.width);
                if (native.style.scalar_range[0] == native.style.scalar_range[1])
                {
                    *(Vector2*)native.style.scalar_range = lines.ScalarRange;
                }

                KeepToLayer(&native, lines.Layer);
                return call.Invoke(&native);
            }
        }

        private static void KeepToLayer(MwLines* native, LineLayer layer)
        {
            if (layer != LineLayer.Both)
            {
                native->filter_count = 0;
                native->style.filter = MwLineFilter.None;
                native->style.min_length = 0;
                native->style.max_length = NativeMethods.MW_MAX_MAGNITUDE;
                native->style.unselected = MwUnselected.Hidden;
            }

            if (layer == LineLayer.Dimmed)
            {
                native->style.coloring = MwLineColoring.Line;
                native->palette = &native->style.dim_color;
                native->palette_count = 1;
            }
        }

        private readonly struct BuildCall : IPluginCall<MwLines>
        {
            private readonly MeshTarget* target;

            public BuildCall(MeshTarget* target) => this.target = target;

            public BuildResult Invoke(MwLines* description) => target->TryBegin(out BuildResult refusal)
                ? target->End(NativeMethods.mw_lines_build(target->Context, description, 1, &target->Mesh))
                : refusal;
        }

        private readonly struct SharedBuildCall : IPluginCall<MwLines>
        {
            private readonly MeshTarget* target;

            public SharedBuildCall(MeshTarget* target) => this.target = target;

            public BuildResult Invoke(MwLines* description) => IsLarge(description) && Workers.CanHelp
                ? Team.Build(target, description, (context, team, lines, mesh) =>
                    NativeMethods.mw_lines_share(context, team, (MwLines*)lines, mesh))
                : new BuildCall(target).Invoke(description);

            private static bool IsLarge(MwLines* lines)
            {
                long selected = lines->line_count - lines->skip_first - lines->skip_last;
                return selected > 1 && lines->point_count * selected / lines->line_count >= lines->style.shape switch
                {
                    MwLineShape.Tubes => LeastSharedTubePoints,
                    MwLineShape.Hairlines => LeastSharedHairlinePoints,
                    _ => LeastSharedRibbonPoints,
                };
            }
        }

        private struct PickCall : IPluginCall<MwLines>
        {
            public MwLineIndex* Index;
            public Ray Ray;
            public float Radius;
            public MwLineHit* Hit;

            public BuildResult Invoke(MwLines* description)
            {
                MwContext* context = Context.ForThread.Pointer;
                Vector3* ray = stackalloc Vector3[] { Ray.origin, Ray.direction };
                return new BuildResult(Index == null
                    ? NativeMethods.mw_lines_pick(context, description, (float*)ray, Radius, Hit)
                    : NativeMethods.mw_line_index_pick(context, Index, description, (float*)ray, Radius, Hit));
            }
        }

        private struct SelectCall : IPluginCall<MwLines>
        {
            public uint* Numbers;
            public uint* Count;

            public BuildResult Invoke(MwLines* description) => new BuildResult(NativeMethods.mw_lines_select(
                Context.ForThread.Pointer, description, Numbers, description->line_count, Count));
        }

        private struct MeasureCall : IPluginCall<MwLines>
        {
            public MwLineMeasures* Measures;

            public BuildResult Invoke(MwLines* description) =>
                new BuildResult(NativeMethods.mw_lines_measure(Context.ForThread.Pointer, description, Measures));
        }

        /// <summary>Apart from the rest, because Burst cannot compile a class's initialiser that makes an object.</summary>
        internal static class Defaults
        {
            public static readonly LineStyle Style = new LineStyle();
        }
    }
}
