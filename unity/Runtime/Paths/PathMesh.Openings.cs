using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <content>Doors, windows and battlements.</content>
    public sealed partial class PathMesh
    {
        // The part of a wall's height that a new door takes, and its width as a part of that.
        private const float NewDoorHeight = 0.75f;
        private const float NewDoorAspect = 0.5f;

        [SerializeField]
        [Tooltip("Doors, windows and battlements. Edit Openings gives each a handle in the Scene view.")]
        private List<PathOpening> openings = new List<PathOpening>();

        // The frames in local space, for each path that has been asked about.
        private readonly List<OpeningFrames> openingFrames = new List<OpeningFrames>();

        /// <summary>The holes through the wall. Any change to the list is noticed.</summary>
        public List<PathOpening> Openings => openings;

        /// <summary>Where a door goes in an opening, in world space. Its size is in local units.</summary>
        /// <param name="opening">An index into <see cref="Openings"/>.</param>
        /// <param name="copy">Which copy, if it repeats.</param>
        /// <param name="path">Which path, if the opening is in every one.</param>
        public OpeningFrame GetOpeningFrame(int opening, int copy = 0, int path = 0) =>
            TryGetOpeningFrame(opening, out OpeningFrame frame, copy, path)
                ? frame
                : throw new ArgumentOutOfRangeException(nameof(opening), $"the wall has no copy {copy} of opening {opening}");

        /// <summary>The same, but returns false if the wall has no such opening or copy.</summary>
        public bool TryGetOpeningFrame(int opening, out OpeningFrame frame, int copy = 0, int path = 0)
        {
            bool isFound = TryGetLocalFrame(opening, out frame, copy, path);
            frame = isFound ? ToWorld(frame) : default;
            return isFound;
        }

        /// <summary>Fills a list with the frame of every copy of every opening in one path, in world space.</summary>
        public void GetOpeningFrames(List<OpeningFrame> frames, int path = 0)
        {
            frames.Clear();
            foreach (OpeningFrame frame in GetLocalFrames(path).All)
            {
                frames.Add(ToWorld(frame));
            }
        }

        internal bool TryGetLocalFrame(int opening, out OpeningFrame frame, int copy = 0, int path = 0)
        {
            frame = default;
            if ((uint)opening >= openings.Count)
            {
                return false;
            }

            path = openings[opening].path == PathOpening.EveryPath ? path : openings[opening].path;
            return (uint)path < PathCount && GetLocalFrames(path).TryFind(opening, copy, out frame);
        }

        /// <summary>A door that suits the wall's height.</summary>
        internal PathOpening NewDoor(float distance)
        {
            float height = NewDoorHeight * style.height;
            return PathOpening.Door(distance, NewDoorAspect * height, height);
        }

        protected override void OnValidate()
        {
            // The Inspector fills a list's first element with zeros, which would cut nothing.
            if (openings.Count == 1 && openings[0] == default)
            {
                openings[0] = NewDoor(style.height);
            }

            base.OnValidate();
        }

        private OpeningFrames GetLocalFrames(int path)
        {
            MeasuredPath measuredPath = GetMeasured(path);
            while (openingFrames.Count <= path)
            {
                openingFrames.Add(null);
            }

            OpeningFrames frames = openingFrames[path] ??= new OpeningFrames();
            frames.Update(this, measuredPath, shapeVersion, path);
            return frames;
        }

        private OpeningFrame ToWorld(in OpeningFrame frame) =>
            new OpeningFrame(frame, ToWorld(new PathSample(frame.Position, frame.Forward, frame.Up, 0, 0)));
    }
}
