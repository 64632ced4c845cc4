using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Meshwright.Editor
{
    /// <summary>
    /// A copy of the points that a tool edits, in their <see cref="PointSpace"/>. A chain is a path, a ring or a series.
    /// </summary>
    /// <remarks>
    /// A bounding volume hierarchy over runs of consecutive points answers searches, so a map of a million points costs
    /// a mouse event only the few that are near. The runs are sorted along a Morton curve, since a file's regions come in
    /// any order. The hierarchy is refitted where a reading differs from the one before.
    /// </remarks>
    internal sealed class Chains
    {
        private const int PointsInLeaf = 16;

        private readonly List<(int Start, int Count, bool IsClosed)> chains = new List<(int, int, bool)>();
        private readonly HashSet<int> changedChains = new HashSet<int>();
        private Vector3[] points = Array.Empty<Vector3>();

        // The first point of each leaf's run, and the leaves of each chain.
        private PointId[] leaves = Array.Empty<PointId>();
        private ILookup<int, int> leavesOfChain;

        // Node 1 is the root, and the children of node n are 2n and 2n + 1.
        private (Vector3 Min, Vector3 Max)[] boxes = Array.Empty<(Vector3, Vector3)>();
        private int pointCount;
        private int chainsRead;
        private bool isRenumbered;

        public int Count => chains.Count;

        /// <summary>Changes whenever points come or go, after which a point's number may mean another.</summary>
        public int Numbering { get; private set; }

        public Vector3 this[PointId point] => points[chains[point.Chain].Start + point.Index];

        /// <summary>Whether a point is a place, and not a gap.</summary>
        public static bool IsFinite(Vector3 point) => float.IsFinite(point.x + point.y + point.z);

        /// <summary>Starts a reading: <see cref="Add"/> each chain, and then call <see cref="EndReading"/>.</summary>
        public void BeginReading()
        {
            chainsRead = 0;
            pointCount = 0;
        }

        public void Add(ReadOnlySpan<Vector3> chain, bool isClosed)
        {
            (int, int, bool) layout = (pointCount, chain.Length, isClosed);
            if (chainsRead == chains.Count || chains[chainsRead] != layout)
            {
                DropUnreadChains();
                chains.Add(layout);
                Renumber();
            }

            Capacity.Reserve(ref points, pointCount + chain.Length);
            Span<Vector3> kept = points.AsSpan(pointCount, chain.Length);
            if (!MemoryMarshal.AsBytes(chain).SequenceEqual(MemoryMarshal.AsBytes(kept)))
            {
                chain.CopyTo(kept);
                changedChains.Add(chainsRead);
            }

            chainsRead++;
            pointCount += chain.Length;
        }

        public void EndReading() => DropUnreadChains();

        /// <summary>The number of points in a chain. One that has yet to be made has none.</summary>
        public int LengthOf(int chain) => chain < chains.Count ? chains[chain].Count : 0;

        public bool IsClosed(int chain) => chains[chain].IsClosed;

        /// <summary>The points of a chain, but for the gaps of a series.</summary>
        public IEnumerable<PointId> PointsOf(int chain) => PointsOf(chain, 0, LengthOf(chain));

        /// <summary>The other end of the edge that starts at a point, or null at an open end or a gap.</summary>
        public PointId? After(PointId point)
        {
            int length = LengthOf(point.Chain);
            bool wraps = IsClosed(point.Chain) && length > 2;
            var next = new PointId(point.Chain, (point.Index + 1) % length);
            return (next.Index > 0 || wraps) && IsFinite(this[next]) ? next : (PointId?)null;
        }

        /// <summary>
        /// Lists the points that may lie in a volume or start an edge that does. The caller tests each.
        /// </summary>
        /// <param name="mayOverlap">Whether a box, given by its least and greatest corners, may overlap the volume.</param>
        public IEnumerable<PointId> Search(Func<Vector3, Vector3, bool> mayOverlap)
        {
            FitStaleBoxes();
            var ahead = new Stack<(int Node, int Start, int End)>();
            ahead.Push((1, 0, leaves.Length));
            while (pointCount > 0 && ahead.Count > 0)
            {
                (int node, int start, int end) = ahead.Pop();
                (Vector3 min, Vector3 max) = boxes[node];
                if (min.x > max.x || !mayOverlap(min, max))
                {
                    continue;
                }

                if (end - start > 1)
                {
                    int middle = (start + end) / 2;
                    ahead.Push(((2 * node) + 1, middle, end));
                    ahead.Push((2 * node, start, middle));
                    continue;
                }

                foreach (PointId point in PointsOf(leaves[start].Chain, leaves[start].Index, PointsInLeaf))
                {
                    yield return point;
                }
            }
        }

        private IEnumerable<PointId> PointsOf(int chain, int first, int most)
        {
            for (int index = first; index < Math.Min(first + most, LengthOf(chain)); index++)
            {
                var point = new PointId(chain, index);
                if (IsFinite(this[point]))
                {
                    yield return point;
                }
            }
        }

        private void DropUnreadChains()
        {
            if (chainsRead < chains.Count)
            {
                chains.RemoveRange(chainsRead, chains.Count - chainsRead);
                Renumber();
            }
        }

        private void Renumber()
        {
            Numbering++;
            isRenumbered = true;
        }

        private void FitStaleBoxes()
        {
            if (isRenumbered)
            {
                BuildAllBoxes();
            }
            else if (changedChains.Count > 0)
            {
                foreach (int leaf in changedChains.SelectMany(chain => leavesOfChain[chain]))
                {
                    FitBox(1, 0, leaves.Length, (leaf, leaf + 1));
                }
            }

            changedChains.Clear();
            isRenumbered = false;
        }

        private void BuildAllBoxes()
        {
            var firsts = new List<PointId>();
            for (int chain = 0; chain < chains.Count; chain++)
            {
                for (int index = 0; index < LengthOf(chain); index += PointsInLeaf)
                {
                    firsts.Add(new PointId(chain, index));
                }
            }

            leaves = firsts.ToArray();
            Array.Sort(MortonCurve.PlacesOf(Array.ConvertAll(leaves, first => this[first])), leaves);
            leavesOfChain = Enumerable.Range(0, leaves.Length).ToLookup(leaf => leaves[leaf].Chain);

            // The deepest level has fewer than twice the leaves that are needed, and those above it as many again.
            Capacity.Reserve(ref boxes, 4 * leaves.Length);
            FitBox(1, 0, leaves.Length, (0, leaves.Length));
        }

        /// <summary>Fits a node that holds a range of the leaves, if any of those have changed.</summary>
        private void FitBox(int node, int start, int end, (int Start, int End) changed)
        {
            if (end <= changed.Start || start >= changed.End)
            {
                return;
            }

            if (end - start > 1)
            {
                int middle = (start + end) / 2;
                int left = 2 * node;
                FitBox(left, start, middle, changed);
                FitBox(left + 1, middle, end, changed);
                boxes[node].Min = Vector3.Min(boxes[left].Min, boxes[left + 1].Min);
                boxes[node].Max = Vector3.Max(boxes[left].Max, boxes[left + 1].Max);
                return;
            }

            Vector3 min = Vector3.one * float.PositiveInfinity;
            Vector3 max = -min;
            foreach (PointId point in PointsOf(leaves[start].Chain, leaves[start].Index, PointsInLeaf))
            {
                Vector3 edgeEnd = this[After(point) ?? point];
                min = Vector3.Min(min, Vector3.Min(this[point], edgeEnd));
                max = Vector3.Max(max, Vector3.Max(this[point], edgeEnd));
            }

            boxes[node] = (min, max);
        }
    }
}
