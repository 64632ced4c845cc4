using System;
using System.Collections.Generic;
using UnityEngine;

namespace Meshwright
{
    /// <summary>
    /// A component that keeps its MeshFilter, and any MeshCollider, supplied with a mesh that the plugin builds. It
    /// builds when it is enabled, then in LateUpdate after a change, and keeps its last good mesh when a build fails. A
    /// subclass overrides <see cref="Build"/> and <see cref="Watch"/>.
    /// </summary>
    [ExecuteAlways]
    [DisallowMultipleComponent]
    [DefaultExecutionOrder(ExecutionOrder)]
    [RequireComponent(typeof(MeshFilter), typeof(MeshRenderer))]
    public abstract partial class MeshwrightMesh : MonoBehaviour, IColorEditable
    {
        // Before ordinary scripts, and before NavMeshSurface at -102, so that their Awake finds the mesh and collider.
        private const int ExecutionOrder = -200;

        private static readonly Func<GameObject> CreatePart = () =>
            new GameObject("Part", typeof(MeshFilter), typeof(MeshRenderer));

        private readonly ChangeWatch watch = new ChangeWatch();
        private readonly PartSettings partSettings = new PartSettings();
        private MeshOwner output;
        private Shown shown;
        private MeshFilter ownFilter;
        private MeshRenderer ownRenderer;

        // Without the attribute, Unity would carry these over a domain reload.
        [NonSerialized]
        private MeshChange pending = MeshChange.Shape;

        [NonSerialized]
        private bool hasUnannouncedBuild;

        [NonSerialized]
        private bool isStopped;

        [NonSerialized]
        private bool listsNothing;

        /// <summary>
        /// Raised after each successful rebuild, but not when only colours changed. For the build in OnEnable it is
        /// raised in the first LateUpdate, when other scripts have had time to subscribe.
        /// </summary>
        public event Action Rebuilt;

        /// <summary>Why the last build failed, or null.</summary>
        public string Error => output?.Error;

        /// <summary>
        /// The meshes that the component owns, and destroys when it is disabled. Usually there is one.
        /// </summary>
        public IReadOnlyList<Mesh> Meshes => Output.Meshes;

        [field: NonSerialized]
        bool IColorEditable.IsEditingColors { get; set; }

        internal MeshOwner Output => output ??= new MeshOwner(this);

        /// <summary>Whether a build is due or under way, so that the meshes must not be amended.</summary>
        internal bool IsDirty => pending == MeshChange.Shape || IsBuilding;

        /// <summary>Whether it lies flat on a ground.</summary>
        internal bool IsDraped => DefaultMaterial == StockMaterial.Draped;

        /// <summary>The material that the present mesh gets where the user has chosen none.</summary>
        internal virtual Material SuppliedMaterial => StockMaterials.Get(DefaultMaterial);

        /// <summary>What the buffer that <see cref="Build"/> is given holds.</summary>
        protected virtual MeshChannels Channels => MeshChannels.Scene;

        /// <summary>The range of each material, as of the last <see cref="Build"/>. With none, there is one.</summary>
        protected virtual ReadOnlySpan<MeshRange> Submeshes => default;

        private protected MeshRenderer OwnRenderer => this.Find(ref ownRenderer);

        /// <summary>Whether the OnValidate that is running is for an edit of nothing but colours.</summary>
        private protected bool IsEditingColors => ((IColorEditable)this).IsEditingColors;

        private protected virtual StockMaterial DefaultMaterial => StockMaterial.VertexColor;

        /// <summary>Whether a new submesh starts with the first one's material, even one that the user chose.</summary>
        private protected virtual bool SubmeshesLookAlike => true;

        /// <summary>A failure that a good build does not mend, such as that of a file which could not be read.</summary>
        private protected virtual Exception StandingError => null;

        private MeshFilter OwnFilter => this.Find(ref ownFilter);

        /// <summary>Asks for a rebuild, after a change that <see cref="Watch"/> does not list.</summary>
        public virtual void SetDirty() => Request(IsEditingColors ? MeshChange.Colors : MeshChange.Shape);

        /// <summary>Asks for only the colours to be written again.</summary>
        public void SetColorsDirty() => Request(MeshChange.Colors);

        /// <summary>
        /// Rebuilds now if anything has changed, for code that needs the mesh or the collider in this frame. It waits for
        /// any build in the background.
        /// </summary>
        public void Refresh()
        {
            BringUpToDate(mustFinish: true);
            Announce();
        }

        /// <summary>The material that a submesh gets where the user has chosen none.</summary>
        internal virtual Material SuppliedMaterialOf(int submesh) => SuppliedMaterial;

        /// <summary>Makes the editor run a frame, which it otherwise does only when the scene changes.</summary>
        protected static void RequestUpdate()
        {
#if UNITY_EDITOR
            UnityEditor.EditorApplication.QueuePlayerLoopUpdate();
#endif
        }

        /// <summary>Adds the component's shapes, in local units.</summary>
        protected abstract void Build(MeshBuffer buffer);

        /// <summary>
        /// Lists the fields that the mesh is made from, so that a change to one shows by itself. It runs every frame.
        /// A component that lists nothing rebuilds whenever an Animator writes to it.
        /// </summary>
        protected virtual void Watch(ChangeWatch watch)
        {
        }

        /// <summary>
        /// Looks for changes outside the component, such as a Transform that has moved. It runs every frame.
        /// </summary>
        protected virtual void Poll()
        {
        }

        protected void SetDirtyIf(bool hasChanged)
        {
            if (hasChanged)
            {
                SetDirty();
            }
        }

        protected virtual void OnEnable()
        {
            isStopped = false;
            RequestUpdate();
            Output.IsBeingEnabled = true;
            BringUpToDate(mustFinish: false);
            Output.IsBeingEnabled = false;
        }

        // What other scripts set in their Awake is then ready for their Start.
        protected virtual void Start() => BringUpToDate(mustFinish: false);

        protected virtual void LateUpdate()
        {
#if MESHWRIGHT_TERRAIN
            TerrainWatch.IsInLateUpdate = true;
            try
            {
                BringUpToDate(mustFinish: false);
            }
            finally
            {
                TerrainWatch.IsInLateUpdate = false;
            }
#else
            BringUpToDate(mustFinish: false);
#endif
            Announce();
        }

        protected virtual void OnDisable()
        {
            AbandonBackground();
            background?.Dispose();
            background = null;
            isStopped = true;
            pending = MeshChange.Shape;
            hasUnannouncedBuild = false;
            shown = default;
            Assign(this, OwnFilter, null, false);
            foreach (GeneratedPart part in Output.Parts)
            {
                if (part != null)
                {
                    Assign(part, part.Filter, null, false);
                }
            }

            Output.Release();
            MeshSlots.GiveBack(this);

            if (!TryGetComponent(out BakedMeshes baked))
            {
                return;
            }

            // Edits since the bake may have changed the kind of material, or the number of submeshes.
            if (baked.Materials.Count > 0)
            {
                SupplyMaterials(baked.Materials.Count, baked.Materials);
            }

            // The bake has children of its own.
            if (!enabled)
            {
                Output.DestroyPartsLater();
            }
        }

        protected virtual void OnDestroy() => output?.DestroyPartsLater();

        protected virtual void OnValidate() => SetDirty();

        protected virtual void OnDidApplyAnimationProperties()
        {
            SetDirtyIf(listsNothing);
            RequestUpdate();
        }

        /// <summary>Asks for work, and unlike an override of <see cref="SetDirty"/> drops nothing that is cached.</summary>
        private protected void Request(MeshChange change)
        {
            if (change > pending)
            {
                pending = change;
                RequestUpdate();
            }
        }

        /// <summary>Whether a material is one that the component chooses among, and so may replace.</summary>
        private protected virtual bool IsReplaceable(Material material) =>
            material == null || StockMaterials.Contains(material);

        /// <summary>If it is not null, that mesh lies over the others, and is drawn with it.</summary>
        private protected virtual Material OverlayMaterialOf(int mesh) => null;

        /// <summary>Fills the meshes and shows them.</summary>
        private protected virtual void BuildMeshes()
        {
            MeshBuffer buffer = Output.Begin(Channels);
            Build(buffer);
            buffer.ApplyTo(Output.GetMesh(0), Submeshes, keepIndices: true);
            Show(1, isSolid: buffer.Topology == MeshTopology.Triangles);
        }

        /// <summary>Changes the colours of the last <see cref="Build"/>, or returns false if that takes a build.</summary>
        private protected virtual bool TryRepaint(MeshBuffer buffer) => false;

        /// <summary>Uploads only the colours. Returns false if that is not enough, and a rebuild follows.</summary>
        private protected virtual bool TryRecolor()
        {
            bool isSameShape = TryRepaint(Output.Buffer) || BuildsTheSameShape();
            if (!isSameShape || Output.Meshes[0].vertexCount != Output.Buffer.VertexCount)
            {
                return false;
            }

            Output.Buffer.ApplyColorsTo(Output.Meshes[0]);
            return true;
        }

        /// <summary>Shows the first mesh on this object, and the others on children.</summary>
        private protected void Show(int meshCount, bool isSolid = true)
        {
            Output.Trim(meshCount, meshCount - 1);
            SupplyMaterials(Output.Meshes[0].subMeshCount);
            MeshSlots.Take(this);
            bool hasCollider = Assign(this, OwnFilter, Output.Meshes[0], isSolid);
            shown = new Shown { MeshCount = meshCount, IsSolid = isSolid, HasCollider = hasCollider, IsFresh = true };
            for (int i = 1; i < meshCount; i++)
            {
                PreparePart(i - 1, hasCollider);
            }

            // A collider cooks by its settings, so they go first.
            partSettings.Copy(gameObject, Output.Parts, evenIfUnchanged: true);
            for (int i = 1; i < meshCount; i++)
            {
                AssignPart(i - 1);
            }
        }

        /// <summary>Shows one child's mesh again, after it alone has been rebuilt.</summary>
        private protected void ShowRebuiltPart(int part)
        {
            Output.GetPart(part, CreatePart);
            AssignPart(part);
            hasUnannouncedBuild = true;
        }

        /// <summary>The same for the first mesh.</summary>
        private protected void ShowRebuiltMesh()
        {
            Assign(this, OwnFilter, Output.Meshes[0], shown.IsSolid);
            hasUnannouncedBuild = true;
        }

        // Returns whether the object has a collider.
        private static bool Assign(Component target, MeshFilter filter, Mesh mesh, bool isSolid)
        {
            if (filter is not null)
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

        // A colour can change the shapes, as when a part that is wholly clear is left out.
        private bool BuildsTheSameShape()
        {
            MeshFingerprint before = Output.Buffer.Fingerprint;
            ReadOnlySpan<Vector3> positions = Output.Buffer.Positions;
            MeshBuffer buffer = Output.Begin(Channels);
            Build(buffer);
            return buffer.Fingerprint.Matches(before) && buffer.HasPositions(positions);
        }

        /// <summary>Makes a child and its collider, unless they are there already.</summary>
        private void PreparePart(int part, bool hasCollider)
        {
            GameObject child = Output.GetPart(part, CreatePart);
            Output.Parts[part].Overlay = OverlayMaterialOf(part + 1);
#if MESHWRIGHT_PHYSICS
            if (hasCollider && Output.Parts[part].Overlay == null && !child.TryGetComponent(out MeshCollider _))
            {
                child.AddComponent<MeshCollider>();
            }
#endif
        }

        private void AssignPart(int part)
        {
            GeneratedPart child = Output.Parts[part];
            Assign(child, child.Filter, Output.Meshes[part + 1], shown.IsSolid && shown.HasCollider && child.Overlay == null);
        }

        private void Announce()
        {
            if (hasUnannouncedBuild)
            {
                hasUnannouncedBuild = false;
                Rebuilt?.Invoke();
            }
        }

        private void BringUpToDate(bool mustFinish)
        {
            // isActiveAndEnabled would be false until OnEnable, and a script that wakes earlier may ask before that.
            if (isStopped || !enabled || !gameObject.activeInHierarchy)
            {
                return;
            }

            shown.IsFresh = false;
            if (IsBuilding)
            {
                AdvanceBackground(mustFinish);
            }

            try
            {
                Watch(watch);
                listsNothing = watch.IsEmpty;
                Request(watch.Finish());
                SetDirtyIf(shown.MeshCount > 0 && Output.Meshes[0] == null);
                Request(Output.HasLostAPart ? MeshChange.Shape : MeshChange.None);
                Output.HasLostAPart = false;
                Poll();
                DoPendingWork(mustFinish);
            }
            catch (Exception error)
            {
                Output.ReportThrown(error);
            }

            // A build that is under way has changed what Show reads, and will show its own meshes.
            if (shown.MeshCount > 0 && !shown.IsFresh && !IsBuilding && Output.Meshes[0] != null && HasLostItsMesh())
            {
                Show(shown.MeshCount, shown.IsSolid);
            }

            partSettings.Copy(gameObject, Output.Parts, evenIfUnchanged: false);
        }

        private void DoPendingWork(bool mustFinish)
        {
            MeshChange change = pending;
            if (change == MeshChange.None || IsBuilding)
            {
                return;
            }

            pending = MeshChange.None;

            // After a failure, the meshes may be of other shapes than the fields describe.
            bool areMeshesCurrent = Error == null && shown.MeshCount > 0;
            if (change == MeshChange.Colors && areMeshesCurrent && TryRecolor())
            {
                SupplyMaterials(Output.Meshes[0].subMeshCount);
                return;
            }

            if (!mustFinish && UsesBackground)
            {
                StartInBackground();
                return;
            }

            BuildMeshes();
            NoteBuilt();
        }

        private void NoteBuilt()
        {
            Output.Report(StandingError);
            hasUnannouncedBuild = true;
        }

        // Whether the MeshFilter or the collider has been emptied, or a collider has come or gone.
        private bool HasLostItsMesh()
        {
            if (OwnFilter is MeshFilter filter && filter.sharedMesh == null)
            {
                return true;
            }

#if MESHWRIGHT_PHYSICS
            bool hasCollider = TryGetComponent(out MeshCollider collider);
            return hasCollider != shown.HasCollider
                || (hasCollider && shown.IsSolid && collider.sharedMesh == null && Output.Meshes[0].vertexCount > 0);
#else
            return false;
#endif
        }

        /// <summary>What <see cref="Show"/> last did.</summary>
        private struct Shown
        {
            public int MeshCount;
            public bool IsSolid;
            public bool HasCollider;

            /// <summary>Whether that was in this update, so that nothing can have been lost since.</summary>
            public bool IsFresh;
        }
    }
}
