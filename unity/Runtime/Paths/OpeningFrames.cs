using System;
using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>The frames of one path's openings, which are found again only after a change.</summary>
    internal sealed class OpeningFrames
    {
        private readonly ChangeWatch watch = new ChangeWatch();
        private bool isCurrent;

        // The network that gave the frames, if one did, and how it then stood.
        private PathNetwork network;
        private int graphVersion;
        private RelativeSpace space;

        /// <summary>They are in order of opening, and then of copy.</summary>
        public List<OpeningFrame> All { get; } = new List<OpeningFrame>();

        public void Update(PathMesh wall, MeasuredPath measured, int shapeVersion, int path)
        {
            ReadOnlySpan<PathOpening> openings = wall.Openings.ToSpan();
            watch.Shape(shapeVersion);
            watch.Shape(openings);
            isCurrent &= watch.Finish() == MeshChange.None;
            FollowNetwork(wall);
            if (isCurrent)
            {
                return;
            }

            // Only a network knows where snapping, its ground and its junctions have put an opening.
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

        private void FollowNetwork(PathMesh wall)
        {
            PathNetwork above = wall.enabled && wall.gameObject.activeInHierarchy && wall.IsInNetwork ? PathNetwork.Above(wall) : null;
            isCurrent &= ReferenceEquals(above, network);
            network = above;
            if (above == null)
            {
                return;
            }

            // A refresh looks at every child, which is too much for each door to ask for in each frame.
            isCurrent &= !space.Update(wall.transform, above.transform);
            if (!isCurrent || above.IsDirty)
            {
                above.Refresh();
            }

            isCurrent &= graphVersion == above.GraphVersion;
            graphVersion = above.GraphVersion;
        }
    }
}
