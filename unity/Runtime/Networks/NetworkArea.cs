using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Finds how much of a ground a network can need. After an edit it traces only the paths that have changed.</summary>
    internal sealed class NetworkArea
    {
        // The corridor keeps the old legs of an edited path, until it has grown by half and by this many more.
        private const int SpareLegs = 256;

        // Those of 64-bit FNV-1a.
        private const ulong HashStart = 0xcbf29ce484222325;
        private const ulong HashPrime = 0x100000001b3;

        private static readonly int[] Loop = { 1 };

        private readonly Corridor corridor = new Corridor();
        private ulong[] hashes = Array.Empty<ulong>();
        private int mostLegs = -1;

        /// <summary>The ground along some paths, and out to a margin beyond their widths.</summary>
        /// <param name="ground">What they lie on.</param>
        /// <param name="paths">They have offsets, and a loop flag each.</param>
        /// <param name="style">It has the greatest smoothing of any path.</param>
        /// <param name="margin">In the object's units.</param>
        /// <param name="space">The network's object.</param>
        public GroundData Cover(Ground ground, in PathData paths, PathStyle style, float margin, Transform space)
        {
            bool startsAfresh = corridor.Legs.Length > mostLegs;
            if (startsAfresh)
            {
                corridor.Clear();
                hashes.AsSpan().Clear();
            }

            Capacity.Reserve(ref hashes, paths.Loops.Length);
            ulong seed = Hash<float>(HashStart, stackalloc float[] { style.smoothing, style.width });
            for (int path = 0; path < paths.Loops.Length; path++)
            {
                Range range = paths.Offsets[path]..paths.Offsets[path + 1];
                var one = new PathData
                {
                    Points = paths.Points[range],
                    Knots = paths.Knots.IsEmpty ? default : paths.Knots[range],
                    Loops = paths.Loops.Slice(path, 1),
                };
                if (Setter.Change(ref hashes[path], Hash(Hash(Hash(seed, one.Points), one.Knots), one.Loops)))
                {
                    Trace(one, style);
                }
            }

            mostLegs = startsAfresh ? (corridor.Legs.Length * 3 / 2) + SpareLegs : mostLegs;
            Rect area = GroundGrid.Grow(PathArea.Of(paths, style), margin);
            return ground.Under(area, space, corridor, margin + style.smoothing + PathArea.Reach(paths, style));
        }

        private static ulong Hash<T>(ulong hash, ReadOnlySpan<T> items)
            where T : unmanaged
        {
            foreach (uint word in MemoryMarshal.Cast<T, uint>(items))
            {
                hash = (hash ^ word) * HashPrime;
            }

            return hash;
        }

        // A path may have less smoothing than the style, or none, so both its legs and its curve are traced.
        private void Trace(PathData path, PathStyle style)
        {
            ReadOnlySpan<Vector3> points = path.Points;
            for (int i = 0; i < points.Length; i++)
            {
                int previous = i > 0 ? i - 1 : (path.Loops[0] != 0 ? points.Length - 1 : 0);
                corridor.Add(points[previous], points[i], 0);
            }

            bool isSpline = false;
            foreach (PathKnot knot in path.Knots)
            {
                isSpline |= !knot.Equals(default);
            }

            if (!isSpline && !(style.smoothing > 0 && points.Length > 2))
            {
                return;
            }

            path.Knots = isSpline ? path.Knots : default;
            path.Loops = !isSpline && points[0].Equals(points[points.Length - 1]) ? Loop : path.Loops;
            try
            {
                corridor.AddPlan(path, style);
            }
            catch (MeshwrightException)
            {
                // The network's own build refuses it too, and names the right path.
            }
        }
    }
}
