using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Builds 2D lines, in XY and facing -Z.</summary>
    public static unsafe class Strokes
    {
        /// <param name="offsets">
        /// Where each of several lines starts, and the last one ends. With none, the points are one line.
        /// </param>
        /// <param name="colors">What multiplies the style's colour at each point, or none.</param>
        public static void AddStroke(
            this MeshBuffer buffer,
            ReadOnlySpan<Vector2> points,
            StrokeStyle style,
            ReadOnlySpan<int> offsets = default,
            ReadOnlySpan<Color32> colors = default)
        {
            Argument.RequireStyle(style);
            using MeshBuffer.Lease lease = buffer.Use();
            while (buffer.MustRetry(buffer.Target.AddStroke(points, style.Freeze(), offsets, colors)))
            {
            }
        }

        public static void AddStroke(this MeshBuffer buffer, List<Vector2> points, StrokeStyle style) =>
            buffer.AddStroke(points.ToSpan(), style);

        /// <summary>The same for a target.</summary>
        public static BuildResult AddStroke(
            this ref MeshTarget target,
            ReadOnlySpan<Vector2> points,
            in StrokeStyle.Frozen style,
            ReadOnlySpan<int> offsets = default,
            ReadOnlySpan<Color32> colors = default)
        {
            BuildResult check = BuildResult.Ok.Require(InputArray.Colors, colors.Length, points.Length);
            if (!check.Succeeded)
            {
                return check;
            }

            int* oneLine = stackalloc int[] { 0, points.Length };
            fixed (void* pointData = points, offsetData = offsets, colorData = colors)
            fixed (MwMesh* mesh = &target.Mesh)
            {
                var native = new MwStrokes
                {
                    points = (float*)pointData,
                    offsets = (uint*)(offsets.IsEmpty ? oneLine : offsetData),
                    colors = (MwColor*)colorData,
                    point_count = (uint)points.Length,
                    line_count = offsets.PartCount(),
                    style = style.Native,
                };
                return target.TryBegin(out BuildResult refusal)
                    ? target.End(NativeMethods.mw_strokes_build(target.Context, &native, 1, mesh))
                    : refusal;
            }
        }
    }
}
