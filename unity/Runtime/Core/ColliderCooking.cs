#if MESHWRIGHT_PHYSICS
using System.Collections.Generic;
using UnityEngine;
#if UNITY_6000_3_OR_NEWER
using MeshId = UnityEngine.EntityId;
#else
using MeshId = System.Int32;
#endif

namespace Meshwright
{
    /// <summary>
    /// Cooks meshes on the workers. A collider with the same settings then takes one at no cost. Nothing may change or
    /// destroy a mesh until the job is complete.
    /// </summary>
    internal sealed class ColliderCooking : ManagedJob
    {
        private readonly List<MeshId> meshes = new List<MeshId>();
        private bool isConvex;
#if UNITY_2022_1_OR_NEWER
        private MeshColliderCookingOptions options;
#endif

        /// <summary>Empties the list, for meshes that will go to colliders like this one.</summary>
        public void Begin(MeshCollider collider)
        {
            meshes.Clear();
            isConvex = collider.convex;
#if UNITY_2022_1_OR_NEWER
            options = collider.cookingOptions;
#endif
        }

#if UNITY_6000_3_OR_NEWER
        public void Add(Mesh mesh) => meshes.Add(mesh.GetEntityId());
#else
        public void Add(Mesh mesh) => meshes.Add(mesh.GetInstanceID());
#endif

        public void Start()
        {
            if (meshes.Count > 0)
            {
                Schedule(meshes.Count);
            }
        }

#if UNITY_2022_1_OR_NEWER
        protected override void Execute(int index) => Physics.BakeMesh(meshes[index], isConvex, options);
#else
        protected override void Execute(int index) => Physics.BakeMesh(meshes[index], isConvex);
#endif
    }
}
#endif
