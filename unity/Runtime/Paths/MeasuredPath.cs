using System;
using System.Collections.Generic;
using Meshwright.Native;
using UnityEngine;

namespace Meshwright
{
    /// <summary>The place on a path that is nearest to a point.</summary>
    public readonly struct PathHit
    {
        /// <summary>The nearest point of the path.</summary>
        public readonly Vector3 Position;

        /// <summary>
        /// How far along the path the given point is. Near a corner this follows the slant of the surface, so that
        /// sampling at the distance and the offset gives the point back.
        /// </summary>
        public readonly float Distance;

        /// <summary>How far the given point is to the right of it and above it, with the path's banking.</summary>
        public readonly Vector2 Offset;

        internal PathHit(Vector3 position, float distance, Vector2 offset)
        {
            Position = position;
            Distance = distance;
            Offset = offset;
        }
    }

    /// <summary>
    /// A path that is measured once, to find places on the surface that its style draws. Asking makes no garbage and
    /// takes logarithmic time, and many threads may ask at once. It works in the space of its points.
    /// </summary>
    public sealed unsafe class MeasuredPath : IDisposable
    {
        private readonly NativeHandle handle;
        private readonly PathReader reader;

        /// <summary>A path of no length, to be <see cref="Set"/>.</summary>
        public MeasuredPath()
        {
            // The context checks that the plugin is there, and says what is wrong if it is not.
            _ = Context.ForThread;
            PathSlot* slot = PathSlots.Take();
            handle = new NativeHandle(slot, PathSlots.Return, nameof(MeasuredPath));
            reader = new PathReader(slot);
        }

        public MeasuredPath(ReadOnlySpan<Vector3> points, PathStyle style)
            : this() => Set(new PathData { Points = points }, style);

        public float Length { get; private set; }

        /// <summary>For jobs. It sees each later <see cref="Set"/>, which waits for the calls that are running.</summary>
        public PathReader Reader => reader;

        /// <summary>Measures the whole of one of the paths, reusing memory. After an error it is as it was.</summary>
        public void Set(in PathData paths, PathStyle style, int path = 0)
        {
            Argument.RequireStyle(style);
            using NativeHandle.Lease lease = handle.Use();
            var slot = (PathSlot*)lease.Pointer;
            slot->StartWriting();
            try
            {
                Length = Paths.Measure(paths, style, path, slot->Path);
            }
            finally
            {
                slot->EndWriting();
            }
        }

        /// <summary>
        /// Makes this the line at an offset to the right of another path and above it, measured along itself. The
        /// offset banks with that path and grows with its size. Inside a tighter bend, the lane has a corner.
        /// </summary>
        public void SetLane(MeasuredPath path, Vector2 offset)
        {
            if (path == null || path == this)
            {
                throw new ArgumentException("a lane needs another path to run beside", nameof(path));
            }

            Context context = Context.ForThread;
            using NativeHandle.Lease pathLease = path.Share();
            using NativeHandle.Lease lease = handle.Use();
            var slot = (PathSlot*)lease.Pointer;
            slot->StartWriting();
            try
            {
                float length;
                context.Check(NativeMethods.mw_measured_path_set_lane(
                    context.Pointer, slot->Path, ((PathSlot*)pathLease.Pointer)->Path, offset.x, offset.y, &length));
                Length = length;
            }
            finally
            {
                slot->EndWriting();
            }
        }

        /// <inheritdoc cref="PathReader.TryAdvance"/>
        public float Advance(float distance, Vector2 offset, float travel)
        {
            Require(reader.TryAdvance(distance, offset, travel, out float reached));
            return reached;
        }

        /// <summary>
        /// The place at a distance, moved by an offset to the right and upwards that banks with the path. A loop wraps
        /// round, and an open path stops at its ends.
        /// </summary>
        public PathSample Sample(float distance, Vector2 offset = default)
        {
            Require(reader.TrySample(distance, offset, out PathSample sample));
            return sample;
        }

        /// <param name="offsets">Empty, or an offset for each distance.</param>
        public void Sample(
            ReadOnlySpan<float> distances, Span<PathSample> samples, ReadOnlySpan<Vector2> offsets = default)
        {
            if (!offsets.IsEmpty && offsets.Length != distances.Length)
            {
                throw new ArgumentException($"{distances.Length} distances have {offsets.Length} offsets", nameof(offsets));
            }

            Require(reader.TrySample(distances, offsets, samples.Slice(0, distances.Length)));
        }

        /// <inheritdoc cref="PathReader.TrySteer"/>
        public PathSample Steer(float distance, Vector2 offset = default)
        {
            Require(reader.TrySteer(distance, offset, out PathSample place));
            return place;
        }

        public PathHit Nearest(Vector3 point)
        {
            Require(reader.TryNearest(point, out PathHit hit));
            return hit;
        }

        public void Nearest(ReadOnlySpan<Vector3> points, Span<PathHit> hits) =>
            Require(reader.TryNearest(points, hits.Slice(0, points.Length)));

        /// <summary>
        /// Fills a list with the distances at which to place things about <paramref name="spacing"/> apart, with one
        /// at each end and at each turn of 30 degrees or more.
        /// </summary>
        public void Space(float spacing, List<float> distances)
        {
            Context context = Context.ForThread;
            using NativeHandle.Lease lease = handle.Share();
            MwMeasuredPath* path = ((PathSlot*)lease.Pointer)->Path;
            uint count;
            context.Check(NativeMethods.mw_measured_path_space(context.Pointer, path, spacing, null, 0, &count));
            distances.Clear();
            while (distances.Count < count)
            {
                distances.Add(0);
            }

            fixed (float* data = distances.ToSpan())
            {
                context.Check(NativeMethods.mw_measured_path_space(context.Pointer, path, spacing, data, count, &count));
            }
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Lends the <see cref="PathSlot"/>.</summary>
        internal NativeHandle.Lease Share() => handle.Share();

        // Being an instance method, it also keeps the collector from freeing the path during the call before it.
        private void Require(bool isAnswered)
        {
            if (!isAnswered)
            {
                // This throws if the cause is that the path has been disposed.
                handle.Share().Dispose();
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, "a distance, an offset or a point is not finite, or is beyond 1e12");
            }
        }
    }
}
