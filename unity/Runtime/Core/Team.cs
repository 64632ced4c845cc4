using Meshwright.Native;

namespace Meshwright
{
    /// <summary>
    /// Shares one large call of the plugin among Unity's workers and the main thread, with the same result as one thread
    /// gives. It returns when all are done, so the caller's pins and leases cover them. Only the main thread uses it,
    /// when <see cref="Workers.CanHelp"/>.
    /// </summary>
    internal sealed unsafe class Team : ManagedJob
    {
        private static Team instance;

        private readonly NativeHandle handle =
            new NativeHandle(NativeMethods.mw_team_create(), team => NativeMethods.mw_team_destroy((MwTeam*)team), nameof(Team));

        // Scratch memory goes with a job's index and not with its thread, so there is no more of it than is used at once.
        private readonly Context[] contexts = new Context[Workers.MostThreads];

        private Share share;
        private MwTeam* native;
        private void* description;
        private MwMesh* mesh;

        // Set when any thread has found no range left, which spares those that come later their preparation.
        private volatile bool isHandedOut;

        /// <summary>One thread's call. Its failure is kept in the team.</summary>
        public delegate MwStatus Share(MwContext* context, MwTeam* team, void* description, MwMesh* mesh);

        private static Team Instance => instance ??= new Team();

        /// <summary>Appends shapes to a target.</summary>
        public static BuildResult Build(MeshTarget* target, void* description, Share share)
        {
            Team team = Instance;
            using NativeHandle.Lease lease = team.handle.Use();
            if (!target->TryBegin(out BuildResult refusal))
            {
                return refusal;
            }

            team.Run(lease, share, description, &target->Mesh);
            return target->End(NativeMethods.mw_team_finish(target->Context, team.native, &target->Mesh));
        }

        /// <summary>Traces lines, which then point into the context.</summary>
        public static BuildResult Trace(MwContext* context, MwTrace* trace, MwTracedLines* lines)
        {
            Team team = Instance;
            using NativeHandle.Lease lease = team.handle.Use();
            team.Run(lease, (own, shared, seeds, _) => NativeMethods.mw_trace_share(own, shared, (MwTrace*)seeds), trace, null);
            return new BuildResult(NativeMethods.mw_trace_finish(context, team.native, lines));
        }

        protected override void Execute(int index)
        {
            if (!isHandedOut)
            {
                share(contexts[index].Pointer, native, description, mesh);
                isHandedOut = true;
            }
        }

        private void Run(NativeHandle.Lease lease, Share call, void* shapes, MwMesh* target)
        {
            for (int index = Workers.ThreadCount - 1; index >= 0; index--)
            {
                contexts[index] ??= new Context();
            }

            native = (MwTeam*)lease.Pointer;
            share = call;
            description = shapes;
            mesh = target;
            isHandedOut = false;
            Workers.Share(this);
        }
    }
}
