using UnityEngine;

namespace Meshwright
{
    /// <summary>Marks a child object that a component made, and that is never saved.</summary>
    [AddComponentMenu("")]
    [ExecuteAlways]
    public sealed class GeneratedPart : MonoBehaviour
    {
        private MeshFilter filter;

        /// <summary>The region or the part of the mesh that this object draws.</summary>
        public int Number { get; internal set; }

        /// <summary>Set on a part that lies over the others. It is drawn with this, and has no shadow or collider.</summary>
        [field: System.NonSerialized]
        internal Material Overlay { get; set; }

        [field: System.NonSerialized]
        internal MeshOwner Owner { get; set; }

        internal MeshFilter Filter => this.Find(ref filter);

        private void OnDestroy() => Owner?.NoticeDestroyed(this);
    }
}
