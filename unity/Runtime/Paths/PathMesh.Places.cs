using System;
using UnityEngine;

namespace Meshwright
{
    /// <content>Places on the paths.</content>
    public sealed partial class PathMesh
    {
        private readonly MeasuredPaths measured = new MeasuredPaths();

        /// <summary>The length of the first path, in local units.</summary>
        public float Length => GetMeasured().Length;

        /// <summary>
        /// One of the paths, measured in local space. The component owns it, measures it again when this is called
        /// after a change, and disposes of it when it is destroyed. In play mode, Transforms and splines are looked at
        /// once in each frame: after moving one again, call <see cref="MeshwrightMesh.Refresh"/>.
        /// </summary>
        public MeasuredPath GetMeasured(int path = 0)
        {
            CatchUp();
            return FindInNetwork(path) ?? measured.Find(path, shapeVersion) ?? measured.Get(OnGround, style, path, shapeVersion);
        }

        /// <summary>The place in world space at a distance in local units. A loop wraps round.</summary>
        /// <param name="offset">To the right of the path and above it, in local units, banking with it.</param>
        public PathSample Sample(float distance, Vector2 offset = default, int path = 0) =>
            ToWorld(GetMeasured(path).Sample(distance, offset));

        /// <summary>The same for many distances. The offsets are none, or one for each.</summary>
        public void Sample(
            ReadOnlySpan<float> distances, Span<PathSample> samples, ReadOnlySpan<Vector2> offsets = default, int path = 0)
        {
            GetMeasured(path).Sample(distances, samples, offsets);
            foreach (ref PathSample sample in samples.Slice(0, distances.Length))
            {
                sample = ToWorld(sample);
            }
        }

        /// <summary>
        /// The place that is nearest to a point. Both are in world space; its distance and offset are in local units.
        /// </summary>
        public PathHit Nearest(Vector3 point, int path = 0)
        {
            PathHit hit = GetMeasured(path).Nearest(transform.InverseTransformPoint(point));
            return new PathHit(transform.TransformPoint(hit.Position), hit.Distance, hit.Offset);
        }

        /// <summary>For what follows the path in every frame. The component has already reported any fault.</summary>
        internal bool TryMeasure(int path, out MeasuredPath result)
        {
            result = (Error == null || IsDirty) && path >= 0 && path < PathCount ? GetMeasured(path) : null;
            return result != null;
        }

        internal PathSample ToWorld(in PathSample sample)
        {
            Transform space = transform;
            Vector3 forward = space.TransformVector(sample.Forward).normalized;
            Vector3 up = space.TransformVector(sample.Up);

            // Uneven scale leaves the two no longer square.
            up = (up - (forward * Vector3.Dot(up, forward))).normalized;
            return new PathSample(space.TransformPoint(sample.Position), forward, up, sample.Width, sample.Height);
        }
    }
}
