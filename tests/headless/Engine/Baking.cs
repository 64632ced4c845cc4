using System;
using System.Collections.Generic;
using Headless;

namespace UnityEngine
{
#if UNITY_6000_3_OR_NEWER
    public struct EntityId { internal int Number; }
#endif

    public sealed partial class Mesh
    {
        private static readonly List<WeakReference<Mesh>> Numbered = new List<WeakReference<Mesh>>();

        private int number = -1;
        private volatile bool isBaking;
        private (int Revision, bool IsConvex, MeshColliderCookingOptions Options)? baked;

        /// <summary>The times that it has been baked inside a job.</summary>
        internal int BakesInJobs { get; private set; }

        // Only baking asks for an id, so from here until the bake is over the mesh must stay as it is.
#if UNITY_6000_3_OR_NEWER
        public EntityId GetEntityId() => new EntityId { Number = NumberForBaking() };
#else
        public int GetInstanceID() => NumberForBaking();
#endif

        internal static void Bake(int number, bool convex, MeshColliderCookingOptions options)
        {
            Mesh mesh;
            lock (Numbered) { Numbered[number].TryGetTarget(out mesh); }
            Engine.Require(mesh != null && mesh.vertexCount > 0 && mesh.topology == MeshTopology.Triangles, "the mesh cannot be baked");
            mesh.baked = (mesh.Revision, convex, options);
            mesh.BakesInJobs += Jobs.IsExecuting ? 1 : 0;
            mesh.isBaking = false;
        }

        /// <summary>A collider cooks again unless the mesh is unchanged and the settings are the same.</summary>
        internal bool IsBakedFor(MeshCollider collider)
        {
            RequireNotBaking();
            return baked == (Revision, collider.convex, collider.cookingOptions);
        }

        private void RequireNotBaking() => Engine.Require(!isBaking, "the mesh is being baked");

        private int NumberForBaking()
        {
            RequireAlive();
            lock (Numbered)
            {
                if (number < 0)
                {
                    number = Numbered.Count;
                    Numbered.Add(new WeakReference<Mesh>(this));
                }
            }

            isBaking = true;
            return number;
        }
    }

    public partial class Physics
    {
#if UNITY_6000_3_OR_NEWER
        public static void BakeMesh(EntityId meshEntityId, bool convex, MeshColliderCookingOptions cookingOptions) =>
            Mesh.Bake(meshEntityId.Number, convex, cookingOptions);
#elif UNITY_2022_1_OR_NEWER
        public static void BakeMesh(int meshID, bool convex, MeshColliderCookingOptions cookingOptions) =>
            Mesh.Bake(meshID, convex, cookingOptions);
#else
        public static void BakeMesh(int meshID, bool convex) => Mesh.Bake(meshID, convex, MeshColliderCookingOptions.EnableMeshCleaning);
#endif
    }
}
