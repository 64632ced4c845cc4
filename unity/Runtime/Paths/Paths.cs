using System;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Paths to sweep. Each span but the points may be empty.</summary>
    public ref struct PathData
    {
        public ReadOnlySpan<Vector3> Points;

        /// <summary>
        /// The point at which each path starts, and the last one ends. With none, the points are one path.
        /// </summary>
        public ReadOnlySpan<int> Offsets;

        /// <summary>What multiplies the width and the height at each point.</summary>
        public ReadOnlySpan<Vector2> Sizes;

        /// <summary>The degrees that the profile turns at each point, clockwise as seen from behind.</summary>
        public ReadOnlySpan<float> Rolls;

        /// <summary>What multiplies the style's colour at each point.</summary>
        public ReadOnlySpan<Color32> Colors;

        /// <summary>The distance at which the mesh ends, or null to use the style's.</summary>
        public float? End;

        // For a spline, which has its own say in whether it is a loop and whose samples are not corners.
        internal bool? IsClosedCurve;
    }

    /// <summary>A place on a path.</summary>
    public readonly struct PathSample
    {
        public readonly Vector3 Position;
        public readonly Vector3 Forward;
        public readonly Vector3 Up;

        internal PathSample(Vector3 position, Vector3 forward, Vector3 up) =>
            (Position, Forward, Up) = (position, forward, up);

        public Quaternion Rotation => Quaternion.LookRotation(Forward, Up);
    }

    /// <summary>Builds and queries walls, roads and pipes.</summary>
    public static unsafe class Paths
    {
        /// <summary>A box's top or the whole of any other profile, a box's sides and bottom, and the caps.</summary>
        public const int MaterialCount = 3;

        public static void AddPath(this MeshBuffer buffer, ReadOnlySpan<Vector3> points, PathStyle style) =>
            buffer.AddPaths(new PathData { Points = points }, style);

        /// <param name="materials">
        /// Empty, or takes the range of each of the three materials, to use as submeshes.
        /// </param>
        public static void AddPaths(
            this MeshBuffer buffer, in PathData paths, PathStyle style, Span<MeshRange> materials = default)
        {
            Context.CheckLength(nameof(materials), materials.Length, MaterialCount);
            fixed (void* results = materials)
            {
                Run(paths, style, buffer, default, results);
            }
        }

        /// <summary>
        /// Writes the place at each distance along the first path, and returns its length. A loop wraps round. Each
        /// call measures the path again, so ask for many places at once.
        /// </summary>
        public static float Sample(
            in PathData paths, PathStyle style, ReadOnlySpan<float> distances, Span<PathSample> samples)
        {
            fixed (void* results = samples.Slice(0, distances.Length))
            {
                return Run(paths, style, null, distances, results);
            }
        }

        private static float Run(
            in PathData paths, PathStyle style, MeshBuffer buffer, ReadOnlySpan<float> distances, void* results)
        {
            int count = paths.Points.Length, corners = style.profile == PathProfile.Custom
                ? style.customProfile.Length
                : 0;
            Context.CheckLength(nameof(paths.Sizes), paths.Sizes.Length, count);
            Context.CheckLength(nameof(paths.Rolls), paths.Rolls.Length, count);
            Context.CheckLength(nameof(paths.Colors), paths.Colors.Length, count);

            // One more than the limit is enough for the plugin to refuse.
            corners = Math.Min(corners, (int)NativeMethods.MW_MAX_PROFILE_POINTS + 1);
            MwProfilePoint* profile = stackalloc MwProfilePoint[corners];
            for (int i = 0; i < corners; i++)
            {
                *(Vector2*)profile[i].position = style.customProfile[i].position;
                profile[i].smooth = style.customProfile[i].smooth.ToNative();
            }

            int* whole = stackalloc int[] { 0, count };
            fixed (void* points = paths.Points, offsets = paths.Offsets, sizes = paths.Sizes, rolls = paths.Rolls,
                colors = paths.Colors, distanceData = distances)
            {
                var native = new MwPaths
                {
                    points = (float*)points,
                    offsets = (uint*)(offsets == null ? whole : offsets),
                    sizes = (float*)sizes,
                    rolls = (float*)rolls,
                    colors = (MwColor*)colors,
                    profile = profile,
                    material_ranges = buffer != null ? (MwRange*)results : null,
                    point_count = (uint)count,
                    path_count = paths.Offsets.PartCount(),
                    profile_count = (uint)corners,
                    style = style.ToNative(),
                };
                native.style.end = paths.End ?? native.style.end;
                if (paths.IsClosedCurve is bool isClosed)
                {
                    (native.style.closed, native.style.smooth_angle) =
                        (isClosed.ToNative(), Math.Max(style.smoothAngle, 30));
                }

                float length = 0;
                if (buffer == null)
                {
                    Context context = Context.ForThread;
                    context.Check(NativeMethods.mw_path_sample(context.Pointer, &native, (float*)distanceData,
                        (uint)distances.Length, (MwPathSample*)results, &length));
                }

                while (buffer != null
                    && buffer.MustRetry(NativeMethods.mw_paths_build(buffer.NativeContext, &native, 1, buffer.Native)))
                {
                }

                return length;
            }
        }
    }
}
