using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// A component that keeps its MeshFilter, and any MeshCollider, supplied with a mesh that the plugin builds. It
    /// rebuilds at most once a frame, in LateUpdate, and keeps its last good mesh when a build fails. A subclass
    /// overrides <see cref="Build"/>.
    /// </summary>
    [ExecuteAlways]
    [DisallowMultipleComponent]
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public abstract class MeshwrightMesh : MonoBehaviour
    {
        private static readonly Func<GameObject> CreatePart = () =>
            new GameObject("Part", typeof(MeshFilter), typeof(MeshRenderer));

        private readonly List<Material> materials = new List<Material>();
        private (Material Material, bool IsVisible) partLook;
        private MeshOwner output;

        // Unity would otherwise carry it over a domain reload.
        [NonSerialized]
        private bool isDirty = true;

        /// <summary>Raised after each successful rebuild.</summary>
        public event Action Rebuilt;

        /// <summary>Why the last build failed, or null.</summary>
        public string Error => output?.Error;

        /// <summary>
        /// The meshes that the component owns, and destroys when it is disabled. Usually there is one.
        /// </summary>
        public IReadOnlyList<Mesh> Meshes => Output.Meshes;

        internal MeshOwner Output => output ??= new MeshOwner(this);

        internal bool IsDirty => isDirty;

        /// <summary>What the buffer that <see cref="Build"/> is given holds.</summary>
        protected virtual MeshChannels Channels => MeshChannels.Scene;

        /// <summary>The range of each material, as of the last <see cref="Build"/>. With none, there is one.</summary>
        protected virtual ReadOnlySpan<MeshRange> Submeshes => default;

        private protected virtual StockMaterial DefaultMaterial => StockMaterial.VertexColor;

        /// <summary>Asks for a rebuild. Call it after changing a style's fields.</summary>
        public virtual void SetDirty()
        {
            isDirty = true;
            RequestUpdate();
        }

        /// <summary>
        /// Rebuilds now if anything has changed, for code that needs the mesh or the collider in this frame.
        /// </summary>
        public void Refresh()
        {
            if (!isActiveAndEnabled)
            {
                return;
            }

            try
            {
                Poll();
                if (!isDirty)
                {
                    return;
                }

                isDirty = false;
                BuildMeshes();
            }
            catch (MeshwrightException error)
            {
                Output.Report(error);
                return;
            }

            Output.Report(null);
            Rebuilt?.Invoke();
        }

        /// <summary>
        /// Looks for changes that no setter announces. It runs every frame, so it must not build or allocate.
        /// </summary>
        protected virtual void Poll()
        {
        }

        /// <summary>Adds the component's shapes, in local units.</summary>
        protected abstract void Build(MeshBuffer buffer);

        /// <summary>Fills the meshes and shows them.</summary>
        private protected virtual void BuildMeshes()
        {
            MeshBuffer buffer = Output.Begin(Channels);
            Build(buffer);
            buffer.ApplyTo(Output.GetMesh(0), Submeshes, keepIndices: true);
            Show(1, isSolid: buffer.Topology == MeshTopology.Triangles);
        }

        /// <summary>Makes the editor run a frame, which it otherwise does only when the scene changes.</summary>
        protected static void RequestUpdate()
        {
#if UNITY_EDITOR
            UnityEditor.EditorApplication.QueuePlayerLoopUpdate();
#endif
        }

        protected void SetDirtyIf(bool hasChanged)
        {
            if (hasChanged)
            {
                SetDirty();
            }
        }

        /// <summary>Shows the first mesh on this object, and the others on children.</summary>
        private protected void Show(int meshCount, bool isSolid = true)
        {
            Output.Trim(meshCount, meshCount - 1);
            SupplyMaterials(Output.Meshes[0].subMeshCount);
            bool collides = Assign(gameObject, Output.Meshes[0], isSolid);
            for (int i = 1; i < meshCount; i++)
            {
                GameObject part = Output.GetPart(i - 1, CreatePart);
#if MESHWRIGHT_PHYSICS
                if (collides && !part.TryGetComponent(out MeshCollider _))
                {
                    part.AddComponent<MeshCollider>();
                }
#endif
                Assign(part, Output.Meshes[i], isSolid && collides);
            }

            DressParts(true);
        }

        protected virtual void OnEnable() => SetDirty();

        protected virtual void OnDisable()
        {
            Assign(gameObject, null, false);
            foreach (GeneratedPart part in Output.Parts)
            {
                if (part != null)
                {
                    Assign(part.gameObject, null, false);
                }
            }

            Output.Release();
        }

        protected virtual void OnDestroy() => output?.DestroyPartsLater();

        protected virtual void OnValidate() => SetDirty();

        protected virtual void OnDidApplyAnimationProperties() => SetDirty();

        protected virtual void LateUpdate()
        {
            Refresh();
            DressParts(false);
        }

        // Returns whether the object has a collider.
        private static bool Assign(GameObject target, Mesh mesh, bool isSolid)
        {
            if (target.TryGetComponent(out MeshFilter filter))
            {
                filter.sharedMesh = mesh;
            }

#if MESHWRIGHT_PHYSICS
            if (target.TryGetComponent(out MeshCollider collider))
            {
                // A collider cooks its mesh only when it is assigned, and cannot cook an empty one.
                collider.sharedMesh = null;
                if (isSolid && mesh.vertexCount > 0)
                {
                    collider.sharedMesh = mesh;
                }

                return true;
            }
#endif
            return false;
        }

        // Gives each submesh a material, and never replaces one that the user chose.
        private void SupplyMaterials(int submeshCount)
        {
            MeshRenderer target = GetComponent<MeshRenderer>();
            target.GetSharedMaterials(materials);
            bool changes = false;
            for (int i = 0; i < Math.Max(submeshCount, 1); i++)
            {
                if (i == materials.Count)
                {
                    materials.Add(i > 0 ? materials[0] : null);
                    changes = true;
                }

                if (materials[i] == null || StockMaterials.IsWrongKind(materials[i], DefaultMaterial))
                {
                    materials[i] = StockMaterials.Get(DefaultMaterial);
                    changes = true;
                }
            }

            // A spare material would draw the last submesh again.
            while (materials.Count > Math.Max(submeshCount, 1) && materials[materials.Count - 1] == materials[0])
            {
                materials.RemoveAt(materials.Count - 1);
                changes = true;
            }

            if (changes)
            {
                target.sharedMaterials = materials.ToArray();
            }
        }

        // Children follow this object's renderer.
        private void DressParts(bool areNew)
        {
            if (Output.Parts.Count == 0)
            {
                return;
            }

            MeshRenderer model = GetComponent<MeshRenderer>();
            if (!Setter.Change(ref partLook, (model.sharedMaterial, model.enabled)) && !areNew)
            {
                return;
            }

            foreach (GeneratedPart part in Output.Parts)
            {
                if (part != null && part.TryGetComponent(out MeshRenderer renderer))
                {
                    (renderer.sharedMaterial, renderer.enabled) = partLook;
                }
            }
        }
    }
}
