using UnityEngine;

namespace Meshwright
{
    /// <summary>Marks a copy that a <see cref="PathPlacer"/> made, and that is never saved.</summary>
    [AddComponentMenu("")]
    public sealed class PlacedObject : MonoBehaviour
    {
        // Serialized, so that a placer knows its own children after it is duplicated or scripts are reloaded.
        [SerializeField]
        [HideInInspector]
        private PathPlacer placer;

        public PathPlacer Placer
        {
            get => placer;
            internal set => placer = value;
        }

        /// <summary>How far along its row it stands. With an offset, that is not the distance along the path.</summary>
        public float Distance { get; internal set; }
    }
}
