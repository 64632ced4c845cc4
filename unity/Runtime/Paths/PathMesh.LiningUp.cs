namespace Meshwright
{
    // Lining a file up with the others in the scene.
    public sealed partial class PathMesh : IHasSceneOrigin, IDrawsInMeters
    {
        /// <summary>
        /// Whether a file takes the origin of another of the same place in the scene. The choice is saved, and is made
        /// again when this is turned back on.
        /// </summary>
        public bool LineUp
        {
            get => lineUp;
            set
            {
                SetDirtyIf(Setter.Change(ref lineUp, value));

                // Placing now, and not at the next build, lets a script turn it off and on in one frame.
                _ = PlaceFile();
            }
        }

        /// <summary>Converts any position between the file's coordinates and local space.</summary>
        public Placement Placement => PlaceFile()?.Placement ?? default;

        SceneOrigin IHasSceneOrigin.SceneOrigin => sceneOrigin;

        private LineSet PlaceFile()
        {
            bool usesFile = source == PathSource.File && file != null;
            return sceneOrigin.Place(this, usesFile ? file.Lines : null, usesFile ? file.Revision : null, lineUp);
        }
    }
}
