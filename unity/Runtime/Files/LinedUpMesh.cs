using UnityEngine;

namespace Meshwright
{
    /// <summary>A mesh that can draw a file, in line with the other files of that place in its scene.</summary>
    public abstract class LinedUpMesh : MeshwrightMesh, IHasSceneOrigin
    {
        [SerializeField]
        [Tooltip("Give a file the origin of another of the same place in this scene. Turn it off and on to choose again.")]
        private bool lineUp = true;

        [SerializeField]
        [HideInInspector]
        private SceneOrigin sceneOrigin = new SceneOrigin();

        private protected LinedUpMesh()
        {
        }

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
                _ = PlacedFile;
            }
        }

        private protected SceneOrigin SceneOrigin => sceneOrigin;

        /// <summary>The file as it is drawn, or null. Asking for it makes any choice of origin that is due.</summary>
        private protected abstract IPlacedFile PlacedFile { get; }

        SceneOrigin IHasSceneOrigin.SceneOrigin => sceneOrigin;
    }
}
