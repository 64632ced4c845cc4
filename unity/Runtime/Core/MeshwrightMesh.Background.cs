using System;
using UnityEngine;

namespace Meshwright
{
    // Building on a worker while the last mesh stays:
    //
    //     capture --> build --> upload --> cook --> show
    //      main       worker     main     workers   main
    //
    // Changes that come meanwhile stay pending, and start the next build in the frame that shows this one. So every build
    // is shown, however often the component changes, unless what it still needs has gone.
    public abstract partial class MeshwrightMesh
    {
        // Making thousands of objects at once would stall the frame that shows them.
        private const int MostNewPartsPerFrame = 128;

        [SerializeField]
        [Tooltip("In play mode, build the mesh and cook its collider on a worker. The last mesh stays until then.")]
        private bool buildInBackground;

        private BackgroundBuild background;

        [NonSerialized]
        private Phase phase;

#if MESHWRIGHT_PHYSICS
        private ColliderCooking cooking;
#endif

        private enum Phase
        {
            Idle,
            Building,
            Cooking,
        }

        /// <summary>
        /// Whether a worker builds the mesh and cooks its collider in play mode, while the last mesh stays.
        /// <see cref="Rebuilt"/> tells when the new one is there, and <see cref="Refresh"/> waits for it.
        /// </summary>
        public bool BuildInBackground
        {
            get => buildInBackground;
            set => buildInBackground = value;
        }

        /// <summary>Whether a build in the background has started, and is not shown yet.</summary>
        public bool IsBuilding => phase != Phase.Idle;

        /// <summary>Whether builds that nobody waits for go to a worker.</summary>
        private protected bool UsesBackground => buildInBackground && Application.isPlaying && Workers.Count > 0;

        /// <summary>
        /// Readies a build for a worker. A subclass's own <see cref="Build"/> may read anything, so by default it runs
        /// here, and only the cooking is left.
        /// </summary>
        /// <param name="last">What this gave before, to use again, or null.</param>
        private protected virtual BackgroundBuild Capture(BackgroundBuild last)
        {
            var build = (BufferBuild)last ?? new BufferBuild(this);
            Build(build.Begin());
            build.KeepSubmeshes(Submeshes);
            return build;
        }

        /// <summary>
        /// Makes a frame's share of the children that a build will need, and returns whether none is left to make. They
        /// are empty until the build is shown.
        /// </summary>
        private protected bool TryMakePartsAhead(int count)
        {
#if MESHWRIGHT_PHYSICS
            bool hasCollider = TryGetComponent(out MeshCollider _);
#else
            bool hasCollider = false;
#endif
            int end = Math.Min(count, Output.Parts.Count + MostNewPartsPerFrame);
            for (int part = Output.Parts.Count; part < end; part++)
            {
                PreparePart(part, hasCollider);
            }

            return end == count;
        }

        private void StartInBackground()
        {
            background = Capture(background);
            background.Schedule(1);
            phase = Phase.Building;
        }

        /// <summary>Takes each step of a build in the background that is ready, or waits and takes them all.</summary>
        private void AdvanceBackground(bool mustFinish)
        {
            try
            {
                if (phase == Phase.Building && background.TryFinishMainThreadWork(mustFinish) && (mustFinish || background.IsCompleted))
                {
                    if (background.IsObsolete)
                    {
                        AbandonBackground();
                        SetDirty();
                        return;
                    }

                    background.Complete();
                    UploadAndStartCooking();
                    phase = Phase.Cooking;
                }

                if (phase == Phase.Cooking && TryFinishCooking(mustFinish))
                {
                    phase = Phase.Idle;
                    Output.SwapInSpares();
                    background.Show();
                    Output.EmptySpares();
                    NoteBuilt();
                }
            }
            catch (Exception error)
            {
                AbandonBackground();

                // Children that were made ahead have no mesh coming.
                Output.Trim(Output.Meshes.Count, Math.Max(Output.Meshes.Count - 1, 0));
                Output.ReportThrown(error);
            }
        }

        // A mesh that is being cooked cannot be the one in use, so with a collider the upload goes to spare ones.
        private void UploadAndStartCooking()
        {
#if MESHWRIGHT_PHYSICS
            if (background.IsSolid && TryGetComponent(out MeshCollider collider))
            {
                Output.UploadToSpares(background);
                cooking ??= new ColliderCooking();
                cooking.Begin(collider);
                foreach (int number in Output.FilledSpares)
                {
                    if (Output.Spares[number].vertexCount > 0 && OverlayMaterialOf(number) == null)
                    {
                        cooking.Add(Output.Spares[number]);
                    }
                }

                cooking.Start();
                return;
            }
#endif
            background.Upload();
        }

        private bool TryFinishCooking(bool mustFinish)
        {
#if MESHWRIGHT_PHYSICS
            if (cooking != null && !mustFinish && !cooking.IsCompleted)
            {
                return false;
            }

            cooking?.Complete();
#endif
            return true;
        }

        /// <summary>Waits for the workers and drops their result, so that what they use can be freed.</summary>
        private void AbandonBackground()
        {
            background?.Wait();
#if MESHWRIGHT_PHYSICS
            cooking?.Wait();
#endif
            phase = Phase.Idle;
            Output.EmptySpares();
        }

        /// <summary>A build of one mesh, through the component's buffer.</summary>
        private protected class BufferBuild : BackgroundBuild
        {
            private readonly MeshwrightMesh owner;
            private GrowingArray<MeshRange> submeshes;

            public BufferBuild(MeshwrightMesh owner) => this.owner = owner;

            public override bool IsSolid => Buffer.Topology == MeshTopology.Triangles;

            protected MeshBuffer Buffer { get; private set; }

            /// <summary>The buffer, emptied.</summary>
            public MeshBuffer Begin() => Buffer = owner.Output.Begin(owner.Channels);

            public void KeepSubmeshes(ReadOnlySpan<MeshRange> ranges) => submeshes.Set(ranges);

            public override void Upload() => Buffer.ApplyTo(owner.Output.GetMesh(0), submeshes.Span, keepIndices: true);

            public override void Show() => owner.Show(1, IsSolid);

            protected override void Build()
            {
                // Capture has filled the buffer.
            }
        }
    }
}
