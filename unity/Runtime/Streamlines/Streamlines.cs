using System;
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

        /// <summary>What multiplies the width at each point.</summary>
        public ReadOnlySpan<float> PointWidths;

        /// <summary>What multiplies the width of each line.</summary>
        public ReadOnlySpan<float> LineWidths;

        /// <summary>The colours that lines take in turn, when colouring by line.</summary>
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

        internal LineHit(int line, int point, float distance, Vector3 position) =>
            (Line, Point, Distance, Position) = (line, point, distance, position);
    }

    /// <summary>Builds and queries streamlines.</summary>
    public static unsafe class Streamlines
    {
        private const int GradientSteps = 256;

        private enum Task
        {
            Build,
            BuildUnbuffered,
            Pick,
        }

        /// <summary>Adds lines to a buffer that has the style's <see cref="LineStyle.Channels"/>, or fewer.</summary>
        public static void AddLines(this MeshBuffer buffer, in LineData lines, LineStyle style) =>
            Run(Task.Build, lines, style, buffer, null);

        /// <summary>
        /// Replaces a mesh's contents with lines, written straight into its own memory. For a large set that is built
        /// once, this saves a copy and the memory of a buffer. It runs on the main thread.
        /// </summary>
        public static void BuildInto(Mesh mesh, in LineData lines, LineStyle style)
        {
            (long vertices, long indices) = Size(lines, style);
            if (vertices == 0)
            {
                mesh.Clear(false);
                return;
            }

            using var direct = new DirectMesh(style.Channels, (int)vertices, (int)indices);
            fixed (MwMesh* native = &direct.Native)
            {
                Run(Task.BuildUnbuffered, lines, style, null, native);
            }

            direct.ApplyTo(mesh);
        }

        /// <summary>The first drawn line that passes within a radius of a ray.</summary>
        public static LineHit Pick(in LineData lines, LineStyle style, Ray ray, float radius)
        {
            var query = new Query { Origin = ray.origin, Direction = ray.direction, Radius = radius };
            Run(Task.Pick, lines, style, null, &query);
            return query.Hit;
        }

        /// <summary>An upper bound on the vertices and indices that lines would add.</summary>
        internal static (long Vertices, long Indices) Size(in LineData lines, LineStyle style)
        {
            MwMesh nowhere = default;
            Run(Task.BuildUnbuffered, lines, style, null, &nowhere);
            return (nowhere.needed_vertices, nowhere.needed_indices);
        }

        private static void Run(Task task, in LineData lines, LineStyle style, MeshBuffer buffer, void* results)
        {
            int count = lines.Points.Length;
            uint lineCount = lines.Offsets.PartCount();
            Context.CheckLength(nameof(lines.Colors), lines.Colors.Length, count);
            Context.CheckLength(nameof(lines.Scalars), lines.Scalars.Length, count);
            Context.CheckLength(nameof(lines.PointWidths), lines.PointWidths.Length, count);
            Context.CheckLength(nameof(lines.LineWidths), lines.LineWidths.Length, (int)lineCount);
            int steps = style.coloring == LineColoring.Scalar && style.colorMap == ColorMap.Gradient
                ? GradientSteps
                : 0;
            Color32* gradient = stackalloc Color32[steps];
            for (int i = 0; i < steps; i++)
            {
                gradient[i] = style.gradient.Evaluate(i / (steps - 1f));
            }

            int* whole = stackalloc int[] { 0, count };
            fixed (void* points = lines.Points, offsets = lines.Offsets, colors = lines.Colors, scalars = lines.Scalars)
            fixed (void* pointWidths = lines.PointWidths, lineWidths = lines.LineWidths, palette = lines.Palette)
            {
                var native = new MwLines
                {
                    points = (float*)points,
                    offsets = (uint*)(offsets == null ? whole : offsets),
                    colors = (MwColor*)colors,
                    scalars = (float*)scalars,
                    point_widths = (float*)pointWidths,
                    line_widths = (float*)lineWidths,
                    palette = (MwColor*)(steps > 0 ? gradient : palette),
                    point_count = (uint)count,
                    line_count = lineCount,
                    palette_count = (uint)(steps > 0 ? steps : lines.Palette.Length),
                    skip_first = (uint)lines.First,
                    skip_last = Conversions.PartsAfter(lineCount, lines.First, lines.Count),
                    style = style.ToNative(),
                };
                if (style.coloring == LineColoring.Direction
                    || (style.coloring == LineColoring.Points && colors == null && lines.PrefersDirection))
                {
                    native.style.coloring = lines.WasZUp ? MwLineColoring.DirectionZUp : MwLineColoring.Direction;
                }

                if (task == Task.Build)
                {
                    while (buffer.MustRetry(
                        NativeMethods.mw_lines_build(buffer.NativeContext, &native, 1, buffer.Native)))
                    {
                    }

                    return;
                }

                Context context = Context.ForThread;
                var query = (Query*)results;
                context.Check(task == Task.BuildUnbuffered
                    ? NativeMethods.mw_lines_build(context.Pointer, &native, 1, (MwMesh*)results)
                    : NativeMethods.mw_lines_pick(
                        context.Pointer, &native, (float*)query, query->Radius, (MwLineHit*)&query->Hit));
            }
        }

        private struct Query
        {
            public Vector3 Origin;
            public Vector3 Direction;
            public float Radius;
            public LineHit Hit;
        }
    }
}
