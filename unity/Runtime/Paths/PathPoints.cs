using System;
using System.Collections.Generic;
using UnityEngine;
#if MESHWRIGHT_SPLINES
using UnityEngine.Splines;
#endif

namespace Meshwright
{
    /// <summary>One point of a <see cref="PathMesh"/>.</summary>
    [Serializable]
    public struct PathPoint : IEquatable<PathPoint>
    {
        public Vector3 position;

        [Tooltip("Is added to 1 and multiplies the width and the height here, so that 0 changes nothing.")]
        public Vector2 growth;

        [Tooltip("Degrees that the profile turns, clockwise as seen from behind.")]
        public float roll;

        [Tooltip("Multiply the style's colour here by the one below.")]
        public bool tinted;
        public Color tint;

        public PathPoint(Vector3 position)
            : this() => (this.position, tint) = (position, Color.white);

        public static bool operator ==(PathPoint left, PathPoint right) => left.Equals(right);

        public static bool operator !=(PathPoint left, PathPoint right) => !left.Equals(right);

        public bool Equals(PathPoint other)
        {
            return position.Equals(other.position) && growth.Equals(other.growth) && roll.Equals(other.roll)
                && tinted == other.tinted && tint.Equals(other.tint);
        }

        public override bool Equals(object obj) => obj is PathPoint other && Equals(other);

        public override int GetHashCode() => position.GetHashCode();
    }

    /// <summary>
    /// Collects paths from wherever they are kept. Each way of collecting returns whether they differ from last time.
    /// </summary>
    internal sealed class PathPoints
    {
        private static readonly Color32 White = new Color32(255, 255, 255, 255);

        private readonly List<int> offsets = new List<int> { 0, 0 };
        private readonly List<int> loops = new List<int>();
        private readonly List<int> nextOffsets = new List<int> { 0 };
        private readonly List<int> nextLoops = new List<int>();
        private Vector3[] positions = Array.Empty<Vector3>();
        private Vector2[] sizes = Array.Empty<Vector2>();
        private float[] rolls = Array.Empty<float>();
        private Color32[] colors = Array.Empty<Color32>();
        private PathKnot[] knots = Array.Empty<PathKnot>();
        private int count;
        private int next;
        private bool hasKnots;
        private bool hasChanged;
        private RelativeSpace space;

        // The file or the other path that was last collected, as it was then.
        private object origin;
        private LineSet fileLines;
        private Vector2 fileSize;
        private int sharedVersion;
        private PathCourse? sharedCourse;

        public PathData Data => new PathData
        {
            Points = positions.AsSpan(0, count),
            Offsets = offsets.ToSpan(),
            Sizes = sizes.AsSpan(0, count),
            Rolls = rolls.AsSpan(0, count),
            Colors = colors.AsSpan(0, count),
            Knots = knots.AsSpan(0, hasKnots ? count : 0),
            Loops = loops.ToSpan(),
            Course = sharedCourse,
        };

        public int PathCount => offsets.Count - 1;

        /// <summary>Takes a component's own points, which it does not compare.</summary>
        public void Collect(List<PathPoint> points)
        {
            Reserve(points.Count);
            foreach (ref readonly PathPoint point in points.ToSpan())
            {
                Add(point);
            }

            End(withKnots: false);
        }

        /// <summary>
        /// A destroyed Transform is left out. The others take their size, roll and colour from the point with their
        /// number.
        /// </summary>
        public bool Collect(List<Transform> controls, List<PathPoint> points, Transform to)
        {
            Reserve(controls.Count);
            for (int i = 0; i < controls.Count; i++)
            {
                if (controls[i] != null)
                {
                    Vector3 world = controls[i].position;
                    Vector3 local = to.InverseTransformPoint(world);
                    Vector3 slack = to.InverseTransformVector(Vector3.one * (RelativeSpace.Rounding * world.magnitude));
                    PathPoint point = i < points.Count ? points[i] : default;
                    point.position = (local - positions[next]).sqrMagnitude < slack.sqrMagnitude ? positions[next] : local;
                    AddAndCompare(point);
                }
            }

            return End(withKnots: false);
        }

        /// <summary>Takes every spline of an object's SplineContainer.</summary>
        public bool Collect(GameObject spline, Transform to)
        {
#if MESHWRIGHT_SPLINES
            if (spline != null && spline.TryGetComponent(out SplineContainer container))
            {
                space.Update(container.transform, to);
#if MESHWRIGHT_SPLINES_2
                IReadOnlyList<Spline> splines = container.Splines;
                for (int i = 0; i < splines.Count; i++)
                {
                    AddSpline(splines[i]);
                }
#else
                AddSpline(container.Spline);
#endif
            }
#endif
            return End(withKnots: true);
        }

        /// <summary>Takes every line of a file, as placed. Its widths and heights replace those of the style.</summary>
        public bool Collect(LineAsset file, LineSet lines, PathStyle style)
        {
            var size = new Vector2(style.width, style.height);
            object revision = file != null ? file.Revision : null;
            if (revision != null && revision == origin && lines == fileLines && size.Equals(fileSize))
            {
                return false;
            }

            if (lines != null)
            {
                AddLines(lines, size);
            }

            bool result = End(withKnots: false);
            origin = revision;
            fileLines = lines;
            fileSize = size;
            return result;
        }

        /// <summary>Takes another component's paths, with its course but not its colours.</summary>
        public bool Collect(PathMesh shared, Transform to)
        {
            if (shared == null)
            {
                return End(withKnots: false);
            }

            int version = shared.OwnShapeVersion;
            bool hasMoved = space.Update(shared.transform, to);
            if (ReferenceEquals(shared, origin) && version == sharedVersion && !hasMoved)
            {
                return false;
            }

            PathData data = shared.Collected;
            Reserve(data.Points.Length);
            next = data.Points.Length;
            for (int i = 0; i < next; i++)
            {
                positions[i] = space.Point(data.Points[i]);
                knots[i] = data.Knots.IsEmpty ? default : space.Knot(data.Knots[i]);
            }

            data.Sizes.CopyTo(sizes);
            data.Rolls.CopyTo(rolls);
            colors.AsSpan(0, next).Fill(White);
            Setter.Change(nextOffsets, data.Offsets);
            Setter.Change(nextLoops, data.Loops);
            End(withKnots: !data.Knots.IsEmpty);
            origin = shared;
            sharedVersion = version;
            sharedCourse = data.Course ?? new PathCourse(shared.Style);
            return true;
        }

        private static ReadOnlySpan<float> Channel(LineSet lines, string name)
        {
            for (int i = 0; i < lines.ScalarNames.Length; i++)
            {
                if (string.Equals(lines.ScalarNames[i], name, StringComparison.OrdinalIgnoreCase))
                {
                    return lines.GetData(i).Scalars;
                }
            }

            return default;
        }

        // A file's missing value leaves the style's own size.
        private static float Factor(ReadOnlySpan<float> channel, int at, float whole) =>
            channel.IsEmpty || whole <= 0 || float.IsNaN(channel[at]) ? 1 : channel[at] / whole;

        private void AddLines(LineSet lines, Vector2 size)
        {
            LineData data = lines.GetData();
            ReadOnlySpan<float> widths = Channel(lines, "width");
            ReadOnlySpan<float> heights = Channel(lines, "height");
            ReadOnlySpan<float> degrees = Channel(lines, "roll");
            Reserve(data.Points.Length);
            next = data.Points.Length;
            data.Points.CopyTo(positions);
            float scale = lines.FindWidthScale();
            for (int i = 0; i < next; i++)
            {
                sizes[i] = new Vector2(scale * Factor(widths, i, size.x), scale * Factor(heights, i, size.y));
                rolls[i] = degrees.IsEmpty || float.IsNaN(degrees[i]) ? 0 : degrees[i];
                colors[i] = data.Colors.IsEmpty ? White : data.Colors[i];
            }

            Setter.Change(nextOffsets, data.Offsets);
            hasChanged = true;
        }

#if MESHWRIGHT_SPLINES
        private void AddSpline(Spline spline)
        {
            if (spline == null)
            {
                return;
            }

            Reserve(next + spline.Count);
            for (int i = 0; i < spline.Count; i++)
            {
                // A knot's tangents are in its own rotation.
                BezierKnot knot = spline[i];
                Quaternion rotation = knot.Rotation;
                var turned = new PathKnot(
                    rotation * (Vector3)knot.TangentIn, rotation * (Vector3)knot.TangentOut, rotation * Vector3.up);
                hasChanged |= Setter.Change(ref knots[next], space.Knot(turned));
                AddAndCompare(new PathPoint(space.Point(knot.Position)));
            }

            nextOffsets.Add(next);
            nextLoops.Add(spline.Closed ? 1 : 0);
        }
#endif

        private void AddAndCompare(in PathPoint point)
        {
            int at = next;
            Vector3 position = positions[at];
            Vector2 size = sizes[at];
            float roll = rolls[at];
            Color32 color = colors[at];
            Add(point);
            hasChanged |= Setter.Change(ref position, positions[at]) | Setter.Change(ref size, sizes[at])
                | Setter.Change(ref roll, rolls[at]) | Setter.Change(ref color, colors[at]);
        }

        // On Mono, Unity's vector and colour arithmetic would cost more than the sweep.
        private void Add(in PathPoint point)
        {
            positions[next] = point.position;
            sizes[next].x = point.growth.x < -1 ? 0 : 1 + point.growth.x;
            sizes[next].y = point.growth.y < -1 ? 0 : 1 + point.growth.y;
            rolls[next] = point.roll;
            colors[next++] = point.tinted ? (Color32)point.tint : White;
        }

        private void Reserve(int length)
        {
            Capacity.Reserve(ref positions, length);
            Capacity.Reserve(ref sizes, length);
            Capacity.Reserve(ref rolls, length);
            Capacity.Reserve(ref colors, length);
            Capacity.Reserve(ref knots, length);
        }

        private bool End(bool withKnots)
        {
            if (nextOffsets.Count == 1)
            {
                nextOffsets.Add(next);
            }

            bool result = hasChanged | Setter.Change(ref count, next) | Setter.Change(ref hasKnots, withKnots)
                | Setter.Change(offsets, nextOffsets.ToSpan()) | Setter.Change(loops, nextLoops.ToSpan());
            next = 0;
            hasChanged = false;
            origin = null;
            sharedCourse = null;
            nextOffsets.Clear();
            nextOffsets.Add(0);
            nextLoops.Clear();
            return result;
        }
    }
}
