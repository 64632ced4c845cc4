using System;

namespace Meshwright
{
    /// <summary>
    /// One component's build while frames go by. The component first copies into it all that it reads and that a script
    /// could change. Then come <see cref="Build"/>, <see cref="Upload"/> and <see cref="Show"/>, each perhaps in a later
    /// frame. Meanwhile the component starts no other build and leaves its buffers alone.
    /// </summary>
    internal abstract class BackgroundBuild : ManagedJob, IDisposable
    {
        // The thread's own would leave scratch memory with every worker that ever ran a build.
        private Context context;

        /// <summary>Whether a collider can take its meshes, as of <see cref="Upload"/>.</summary>
        public virtual bool IsSolid => true;

        /// <summary>Whether the main thread's part can no longer be finished, so that another build must replace it.</summary>
        public bool IsObsolete { get; protected set; }

        /// <summary>Does a frame's share of any work that no worker can do, or all of it. Returns whether none is left.</summary>
        public virtual bool TryFinishMainThreadWork(bool mustFinish) => true;

        /// <summary>Fills the owner's meshes on the main thread. They are not shown yet.</summary>
        public abstract void Upload();

        /// <summary>Shows the meshes, and hands the component whatever else was found.</summary>
        public abstract void Show();

        /// <summary>Frees native memory, when no worker is running.</summary>
        public virtual void Dispose() => context?.Dispose();

        /// <summary>Fills buffers on a worker. It must leave Unity's objects alone.</summary>
        protected abstract void Build();

        protected sealed override void Execute(int index)
        {
            Context own = Context.Exchange(context ??= new Context());
            try
            {
                Build();
            }
            finally
            {
                Context.Exchange(own);
            }
        }
    }
}
