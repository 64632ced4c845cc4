using System;
using System.Runtime.InteropServices;
using Meshwright.Native;

namespace Meshwright
{
    /// <summary>Owns a native context. One thread may use it at a time.</summary>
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

        /// <summary>Requires that an optional array is empty or has <paramref name="count"/> entries.</summary>
        public static void CheckLength(string name, int length, int count)
        {
            if (length != 0 && length != count)
            {
                throw new MeshwrightException(
                    MeshwrightError.InvalidArgument, $"{name} has {length} entries, and needs {count} or none");
            }
        }

        public void Check(MwStatus status)
        {
            if (status != MwStatus.Ok)
            {
                string message = Marshal.PtrToStringUTF8((IntPtr)NativeMethods.mw_context_error(Pointer));
                throw new MeshwrightException((MeshwrightError)status, message);
            }
        }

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
