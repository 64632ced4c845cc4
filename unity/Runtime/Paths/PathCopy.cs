using UnityEngine;

namespace Meshwright
{
    /// <summary>A copy of paths that come as spans, with their ground, for a build in the background.</summary>
    internal sealed class PathCopy
    {
        private readonly GroundCopy ground = new GroundCopy();
        private GrowingArray<Vector3> points;
        private GrowingArray<int> offsets;
        private GrowingArray<Vector2> sizes;
        private GrowingArray<float> rolls;
        private GrowingArray<Color32> colors;
        private GrowingArray<PathKnot> knots;
        private GrowingArray<int> loops;
        private GrowingArray<ProfilePoint> profile;
        private GrowingArray<PathOpening> openings;
        private float? end;
        private PathCourse? course;

        public PathData Data => new PathData
        {
            Points = points.Span,
            Offsets = offsets.Span,
            Sizes = sizes.Span,
            Rolls = rolls.Span,
            Colors = colors.Span,
            Knots = knots.Span,
            Loops = loops.Span,
            Profile = profile.Span,
            Openings = openings.Span,
            Ground = ground.Data,
            End = end,
            Course = course,
        };

        public void Set(in PathData paths)
        {
            points.Set(paths.Points);
            offsets.Set(paths.Offsets);
            sizes.Set(paths.Sizes);
            rolls.Set(paths.Rolls);
            colors.Set(paths.Colors);
            knots.Set(paths.Knots);
            loops.Set(paths.Loops);
            profile.Set(paths.Profile);
            openings.Set(paths.Openings);
            ground.Set(paths.Ground);
            end = paths.End;
            course = paths.Course;
        }
    }
}
