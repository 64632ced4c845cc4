using System;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Finds how much of a ground some paths can need.</summary>
    internal sealed class PathArea
    {
        // A mitre reaches four times as far as the profile does, and so does sampling beside a track.
        private const float Reaches = 5;

        // A centripetal Catmull-Rom curve keeps within this part of a leg's length from the leg.
        private const float Overshoot = 0.25f;

        private readonly Corridor corridor = new Corridor();
        private long? tracedVersion;

        /// <summary>A box in XZ that holds every curve and profile.</summary>
        public static Rect Of(in PathData paths, PathStyle style)
        {
            Rect area = GroundGrid.Around(paths.Points);
            bool mayCurve = style.smoothing > 0 || paths.Course != null;
            float bulge = mayCurve ? Overshoot * area.size.magnitude : 0;
            foreach (PathKnot knot in paths.Knots)
            {
                bulge = Math.Max(bulge, Math.Max(knot.HandleIn.magnitude, knot.HandleOut.magnitude));
            }

            return GroundGrid.Grow(area, bulge + Reach(paths, style));
        }

        /// <summary>The ground along some paths. The version must change whenever they do.</summary>
        public GroundData Cover(Ground ground, PathData paths, PathStyle style, Transform space, long version)
        {
            if (tracedVersion != version)
            {
                tracedVersion = null;
                corridor.Clear();
                corridor.AddPlan(paths, style);

                // A path of no length has no legs, and is still measured.
                for (int path = 0; path < paths.Offsets.PartCount(); path++)
                {
                    int first = paths.Offsets.IsEmpty ? 0 : paths.Offsets[path];
                    corridor.Add(first < paths.Points.Length ? paths.Points[first] : default);
                }

                tracedVersion = version;
            }

            return ground.Under(Of(paths, style), space, corridor, Reach(paths, style));
        }

        /// <summary>How far from its middle line a path can need the ground.</summary>
        public static float Reach(in PathData paths, PathStyle style)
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

            return Reaches * size * ((reach * style.width) + Math.Abs(style.offset.x));
        }
    }
}
