using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// What <b>Bake to Asset</b> saved for the <see cref="MeshwrightMesh"/> beside it. It is shown while that is disabled.
    /// </summary>
    [AddComponentMenu("")]
    [DisallowMultipleComponent]
    public sealed class BakedMeshes : MonoBehaviour
    {
        [SerializeField]
        [Tooltip("The object's own filter, then those of the children that the bake made.")]
        private List<MeshFilter> filters = new List<MeshFilter>();

        [SerializeField]
        private List<Mesh> meshes = new List<Mesh>();

        [SerializeField]
        [Tooltip("The material that the component chose for each baked submesh. It never replaces one of yours.")]
        private List<Material> materials = new List<Material>();

        internal List<Material> Materials => materials;

        internal List<MeshFilter> Filters => filters;

        internal List<Mesh> Meshes => meshes;

        internal void Show()
        {
            for (int i = 0; i < filters.Count; i++)
            {
                Assign(filters[i], i < meshes.Count ? meshes[i] : null);
            }
        }

        /// <summary>Empties the children. The component fills the object's own filter.</summary>
        internal void HideChildren()
        {
            for (int i = 1; i < filters.Count; i++)
            {
                Assign(filters[i], null);
            }
        }

#if MESHWRIGHT_TERRAIN
        // A prefab that is made while a game runs has no other way to be known as lying on a Terrain.
        private void OnEnable()
        {
            DrapedShapes.AddIfDraped(this);
            filters.ForEach(DrapedShapes.AddIfDraped);
        }
#endif

        private static void Assign(MeshFilter filter, Mesh mesh)
        {
            if (filter == null)
            {
                return;
            }

            filter.sharedMesh = mesh;
#if MESHWRIGHT_PHYSICS
            if (filter.TryGetComponent(out MeshCollider collider))
            {
                bool isSolid = mesh != null && mesh.vertexCount > 0 && mesh.GetTopology(0) == MeshTopology.Triangles;
                collider.sharedMesh = isSolid ? mesh : null;
            }
#endif
        }
    }
}
