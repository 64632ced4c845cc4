using System;

namespace Meshwright
{
    // Lining a file up with the others in the scene.
    public sealed partial class StreamlineMesh
    {
        // The lines of a file, as of the last look at the sources.
        [NonSerialized]
        private LineSet placedLines;

        /// <summary>Converts any position between the file's coordinates and local space.</summary>
        public Placement Placement => Set?.Placement ?? default;

        private protected override IPlacedFile PlacedFile => Set;

        private LineSet Place(LineSet set) =>
            SceneOrigin.Place(this, set, UsesLineAsset && asset != null ? asset.Revision : null, LineUp);
    }
}
