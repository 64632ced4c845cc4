namespace Meshwright
{
    // Lining a file up with the others in the scene.
    public sealed partial class RegionMesh
    {
        private protected override IPlacedFile PlacedFile => Layer.Map;

        // A map that is fitted to a size takes no part.
        private RegionMap PlaceMap(RegionMap map) =>
            SceneOrigin.Place(this, map, layer.Asset != null ? layer.Asset.Revision : null, LineUp && !(size > 0));
    }
}
