using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Says how much of a ground some paths can need.</summary>
    internal static class PathArea
    {
        // A mitre reaches four times as far as the profile does, and so does sampling beside a track.
        private const float Reaches = 5;

        // A centripetal Catmull-Rom curve keeps within this part of a leg's length from the leg.
        private const float Overshoot = 0.25f;

        /// <summary>A box in XZ that holds every curve and profile.</summary>
        public static Rect Of(in PathData paths, PathStyle style)
        {
            float reach = 0.5f;
            foreach (ProfilePoint point in style.profile == PathProfile.Custom ? style.customProfile.AsSpan() : default)
            {
                reach = Math.Max(reach, Math.Abs(point.position.x));
            }

            float size = 1;
            foreach (Vector2 factors in paths.Sizes)
            {
                size = Math.Max(size, factors.x);
            }

            Rect area = GroundGrid.Around(paths.Points);
            bool mayCurve = style.smoothing > 0 || paths.Course != null;
            float bulge = mayCurve ? Overshoot * area.size.magnitude : 0;
            foreach (PathKnot knot in paths.Knots)
            {
                bulge = Math.Max(bulge, Math.Max(knot.HandleIn.magnitude, knot.HandleOut.magnitude));
            }

            return GroundGrid.Grow(area, bulge + (Reaches * size * ((reach * style.width) + Math.Abs(style.offset.x))));
        }
    }
}
