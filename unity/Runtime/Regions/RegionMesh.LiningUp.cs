namespace Meshwright
{
    // Lining a file up with the others in the scene.
    public sealed partial class RegionMesh : IHasSceneOrigin
    {
        /// <summary>
        /// Whether a file takes the origin of another of the same place in the scene. The choice is saved, and is made
        /// again when this is turned back on. A map with a <see cref="Size"/> takes no part.
        /// </summary>
        public bool LineUp
        {
            get => lineUp;
            set
            {
                SetDirtyIf(Setter.Change(ref lineUp, value));

                // Placing now, and not at the next build, lets a script turn it off and on in one frame.
                _ = Layer.Map;
            }
        }

        SceneOrigin IHasSceneOrigin.SceneOrigin => sceneOrigin;

        private RegionMap PlaceMap(RegionMap map) =>
            sceneOrigin.Place(this, map, layer.Asset != null ? layer.Asset.Revision : null, lineUp && !(size > 0));
    }
}
