using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using Meshwright.Native;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// Asks a <see cref="MeasuredPath"/> from a job. It holds no object, so Burst can compile its calls, and any number
    /// of threads may use it at once. A call returns false if the path has been disposed, a number is not finite, or a
    /// span is too short.
    /// </summary>
    public readonly unsafe struct PathReader
    {
        [NativeDisableUnsafePtrRestriction]
        private readonly PathSlot* slot;
        private readonly long generation;

        internal PathReader(PathSlot* slot)
        {
            this.slot = slot;
            generation = slot->Generation;
        }

        /// <summary>The place at a distance, moved by an offset to the right and upwards.</summary>
        public bool TrySample(float distance, Vector2 offset, out PathSample sample)
        {
            PathSample result = default;
            bool isFound = TrySample(&distance, &offset, 1, &result);
            sample = result;
            return isFound;
        }

        /// <param name="offsets">Empty, or an offset for each distance.</param>
        public bool TrySample(ReadOnlySpan<float> distances, ReadOnlySpan<Vector2> offsets, Span<PathSample> samples)
        {
            int count = distances.Length;
            fixed (float* distanceData = distances)
            fixed (Vector2* offsetData = offsets)
            fixed (PathSample* sampleData = samples)
            {
                return samples.Length >= count && (offsets.IsEmpty || offsets.Length == count)
                    && TrySample(distanceData, offsetData, count, sampleData);
            }
        }

        /// <summary>The place on the path that is nearest to a point.</summary>
        public bool TryNearest(Vector3 point, out PathHit hit)
        {
            PathHit result = default;
            bool isFound = TryNearest(&point, 1, &result);
            hit = result;
            return isFound;
        }

        public bool TryNearest(ReadOnlySpan<Vector3> points, Span<PathHit> hits)
        {
            fixed (Vector3* pointData = points)
            fixed (PathHit* hitData = hits)
            {
                return hits.Length >= points.Length && TryNearest(pointData, points.Length, hitData);
            }
        }

        /// <summary>
        /// The distance reached by going <paramref name="travel"/> further at an offset, where bends are longer or
        /// shorter than on the path itself. It runs on past either end.
        /// </summary>
        public bool TryAdvance(float distance, Vector2 offset, float travel, out float reached)
        {
            reached = distance;
            if (slot == null || !slot->TryStartReading(generation))
            {
                return false;
            }

            float result = distance;
            MwStatus status =
                NativeMethods.mw_measured_path_advance(slot->Path, distance, offset.x, offset.y, travel, &result);
            slot->EndReading();
            reached = result;
            return status == MwStatus.Ok;
        }

        /// <summary>
        /// The place of a vehicle that keeps an offset. It is the sample there, except that it rounds each hard corner,
        /// so that it always faces the way that it moves.
        /// </summary>
        public bool TrySteer(float distance, Vector2 offset, out PathSample place)
        {
            place = default;
            if (slot == null || !slot->TryStartReading(generation))
            {
                return false;
            }

            PathSample result = default;
            MwStatus status =
                NativeMethods.mw_measured_path_steer(slot->Path, distance, offset.x, offset.y, (MwPathSample*)&result);
            slot->EndReading();
            place = result;
            return status == MwStatus.Ok;
        }

        private bool TrySample(float* distances, Vector2* offsets, int count, PathSample* samples)
        {
            if (slot == null || !slot->TryStartReading(generation))
            {
                return false;
            }

            MwStatus status = NativeMethods.mw_measured_path_sample(
                slot->Path, distances, (float*)offsets, (uint)count, (MwPathSample*)samples);
            slot->EndReading();
            return status == MwStatus.Ok;
        }

        private bool TryNearest(Vector3* points, int count, PathHit* hits)
        {
            if (slot == null || !slot->TryStartReading(generation))
            {
                return false;
            }

            MwStatus status =
                NativeMethods.mw_measured_path_nearest(slot->Path, (float*)points, (uint)count, (MwPathHit*)hits);
            slot->EndReading();
            return status == MwStatus.Ok;
        }
    }

    /// <summary>
    /// A native path and its reader-writer lock. A slot is reused but never freed, so a reader that outlives its path
    /// finds a later generation in it, and not freed memory.
    /// </summary>
    internal unsafe struct PathSlot
    {
        public MwMeasuredPath* Path;

        // The state's low half counts the readers, or is all ones for a writer. Its high half is the generation.
        private const long Writer = uint.MaxValue;

        private long state;

        public long Generation => Interlocked.Read(ref state) & ~Writer;

        public bool TryStartReading(long generation)
        {
            while (true)
            {
                long seen = Interlocked.Read(ref state);
                if ((seen & ~Writer) != generation)
                {
                    return false;
                }

                if ((seen & Writer) != Writer && Interlocked.CompareExchange(ref state, seen + 1, seen) == seen)
                {
                    return true;
                }
            }
        }

        public void EndReading() => Interlocked.Decrement(ref state);

        /// <summary>Waits for the readers to finish, and keeps others out.</summary>
        public void StartWriting()
        {
            long idle = Generation;
            var wait = default(SpinWait);
            while (Interlocked.CompareExchange(ref state, idle | Writer, idle) != idle)
            {
                wait.SpinOnce();
            }
        }

        public void EndWriting() => Interlocked.Add(ref state, -Writer);

        /// <summary>Ends the writing and the generation together: the carry moves into the high half.</summary>
        public void EndGeneration() => Interlocked.Increment(ref state);
    }

    /// <summary>Makes and reuses slots. It is apart from them because Burst allows no managed statics.</summary>
    internal static unsafe class PathSlots
    {
        private static readonly Stack<IntPtr> Spare = new Stack<IntPtr>();

        public static PathSlot* Take()
        {
            MwMeasuredPath* path = NativeMethods.mw_measured_path_create();
            PathSlot* slot;
            lock (Spare)
            {
                slot = Spare.Count > 0 ? (PathSlot*)Spare.Pop() : null;
            }

            if (slot == null)
            {
                slot = (PathSlot*)Marshal.AllocHGlobal(sizeof(PathSlot));
                *slot = default;
            }

            slot->Path = path;
            return slot;
        }

        public static void Return(IntPtr pointer)
        {
            var slot = (PathSlot*)pointer;
            slot->StartWriting();
            NativeMethods.mw_measured_path_destroy(slot->Path);
            slot->EndGeneration();
            lock (Spare)
            {
                Spare.Push(pointer);
            }
        }
    }
}
