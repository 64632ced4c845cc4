namespace Meshwright
{
    // Lining a file up with the others in the scene.
    public sealed partial class PathMesh : IDrawsInMeters
    {
        /// <summary>Converts any position between the file's coordinates and local space.</summary>
        public Placement Placement => PlaceFile()?.Placement ?? default;

        private protected override IPlacedFile PlacedFile => PlaceFile();

        private LineSet PlaceFile()
        {
            bool usesFile = source == PathSource.File && file != null;
            return SceneOrigin.Place(this, usesFile ? file.Lines : null, usesFile ? file.Revision : null, LineUp);
        }
    }
}
