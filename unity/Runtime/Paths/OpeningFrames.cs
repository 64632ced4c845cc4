using System;
using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>The frames of one path's openings, which are found again only after a change.</summary>
    internal sealed class OpeningFrames
    {
        private readonly ChangeWatch watch = new ChangeWatch();
        private bool isCurrent;
        private NetworkWatch networkWatch;

        /// <summary>They are in order of opening, and then of copy.</summary>
        public List<OpeningFrame> All { get; } = new List<OpeningFrame>();

        public void Update(PathMesh wall, MeasuredPath measured, int shapeVersion, int path)
        {
            ReadOnlySpan<PathOpening> openings = wall.Openings.ToSpan();
            watch.Shape(shapeVersion);
            watch.Shape(openings);
            isCurrent &= !networkWatch.Update(wall, watch.Finish() != MeshChange.None || !isCurrent);
            if (isCurrent)
            {
                return;
            }

            // Only a network knows where snapping, its ground and its junctions have put an opening.
            PathNetwork network = networkWatch.Network;
            if (network == null || !network.TryGetFrames(wall, path, All))
            {
                measured.GetFrames(openings, All, path);
            }

            isCurrent = true;
        }

        public bool TryFind(int opening, int copy, out OpeningFrame frame)
        {
            // A binary search for the opening's first copy.
            int first = 0;
            int end = All.Count;
            while (first < end)
            {
                int middle = (first + end) / 2;
                if (All[middle].Opening < opening)
                {
                    first = middle + 1;
                }
                else
                {
                    end = middle;
                }
            }

            bool isFound = (uint)copy < All.Count - first && All[first + copy].Opening == opening;
            frame = isFound ? All[first + copy] : default;
            return isFound;
        }
    }
}
