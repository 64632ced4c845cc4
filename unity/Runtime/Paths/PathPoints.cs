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
    /// Collects a path's points from wherever they are kept, and notices when they differ from last time.
    /// </summary>
    internal sealed class PathPoints
    {
        // Taking a point into local space rounds it, by more the further the object is from the origin.
        private const float Rounding = 2e-6f;

        private static readonly Color32 White = new Color32(255, 255, 255, 255);

        private Vector3[] positions = Array.Empty<Vector3>();
        private Vector2[] sizes = Array.Empty<Vector2>();
        private float[] rolls = Array.Empty<float>();
        private Color32[] colors = Array.Empty<Color32>();
        private int count;
        private int next;
        private bool hasChanged;
        private bool? isClosedCurve;

        public PathData Data => new PathData
        {
            Points = positions.AsSpan(0, count),
            Sizes = sizes.AsSpan(0, count),
            Rolls = rolls.AsSpan(0, count),
            Colors = colors.AsSpan(0, count),
            IsClosedCurve = isClosedCurve,
        };

        public void Collect(List<PathPoint> points)
        {
            Reserve(points.Count);
            foreach (PathPoint point in points)
            {
                Add(point);
            }

            End(null);
        }

        /// <summary>
        /// Returns whether anything changed, as collecting a spline does. A destroyed Transform is left out. The others
        /// take their size, roll and colour from the point with their number.
        /// </summary>
        public bool Collect(List<Transform> controls, List<PathPoint> points, Transform space)
        {
            for (int i = 0; i < controls.Count; i++)
            {
                if (controls[i] != null)
                {
                    AddWorld(i < points.Count ? points[i] : default, controls[i].position, space);
                }
            }

            return End(null);
        }

        public bool Collect(GameObject spline, Transform space)
        {
#if MESHWRIGHT_SPLINES
            const int Steps = 16;
            if (spline != null && spline.TryGetComponent(out SplineContainer container)
                && container.Spline is Spline curves && curves.Count > 1)
            {
                for (int i = 0; i < curves.Count - (curves.Closed ? 0 : 1); i++)
                {
                    BezierCurve curve = curves.GetCurve(i);
                    Vector3 start = curve.P0, chord = (Vector3)curve.P3 - start;
                    float bend = Vector3.Cross(chord, (Vector3)curve.P1 - start).magnitude
                        + Vector3.Cross(chord, (Vector3)curve.P2 - start).magnitude;
                    int steps = bend < 1e-4f * chord.sqrMagnitude ? 1 : Steps;
                    for (int step = i == 0 ? 0 : 1; step <= steps; step++)
                    {
                        AddWorld(default, container.transform.TransformPoint(
                            CurveUtility.EvaluatePosition(curve, (float)step / steps)), space);
                    }
                }

                // The plugin closes a loop itself, and a rounded copy of the first point would add a leg.
                next -= curves.Closed ? 1 : 0;
                return End(curves.Closed);
            }
#endif
            return End(null);
        }

        private void AddWorld(PathPoint point, Vector3 world, Transform space)
        {
            int at = next;
            Reserve(at + 1);
            var (position, size, roll, color) = (positions[at], sizes[at], rolls[at], colors[at]);
            Vector3 local = space.InverseTransformPoint(world),
                tolerance = space.InverseTransformVector(Vector3.one * (Rounding * world.magnitude));
            point.position = (local - position).sqrMagnitude < tolerance.sqrMagnitude ? position : local;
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
        }

        private bool End(bool? isClosed)
        {
            bool result = hasChanged | Setter.Change(ref count, next) | isClosed != isClosedCurve;
            (next, hasChanged, isClosedCurve) = (0, false, isClosed);
            return result;
        }
    }
}
