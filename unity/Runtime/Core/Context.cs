using System;
using Meshwright.Native;

namespace Meshwright
{
    /// <summary>
    /// A native context for queries and readers, which never leaves its thread: either <see cref="ForThread"/>, or a
    /// new one held with <c>using</c>.
    /// </summary>
    internal sealed unsafe class Context : IDisposable
    {
        [ThreadStatic]
        private static Context forThread;

        public Context()
        {
            Plugin.Require();
            Pointer = NativeMethods.mw_context_create();
        }

        ~Context() => Free();

        /// <summary>A context for queries. Its finalizer frees it when the thread or the domain ends.</summary>
        public static Context ForThread => forThread ??= new Context();

        public MwContext* Pointer { get; private set; }

        /// <summary>Makes a context this thread's, and returns the one that it had, or null.</summary>
        public static Context Exchange(Context context)
        {
            Context before = forThread;
            forThread = context;
            return before;
        }

        public void Check(MwStatus status) => Check(new BuildResult(status));

        public void Check(BuildResult result) => result.ThrowIfFailed(Pointer);

        public void Dispose()
        {
            Free();
            GC.SuppressFinalize(this);
        }

        private void Free()
        {
            if (Pointer != null)
            {
                NativeMethods.mw_context_destroy(Pointer);
                Pointer = null;
            }
        }
    }
}
