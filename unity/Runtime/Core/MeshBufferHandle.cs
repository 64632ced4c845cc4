using System;
using System.Runtime.InteropServices;

namespace Meshwright
{
    /// <summary>
    /// Carries a <see cref="MeshBuffer"/> into a job, whose fields cannot be objects. Give each worker its own buffer,
    /// and leave the job uncompiled by Burst: the work is native already. Dispose the handle once the job is complete.
    /// </summary>
    public struct MeshBufferHandle : IDisposable
    {
        private GCHandle handle;

        public MeshBufferHandle(MeshBuffer buffer) => handle = GCHandle.Alloc(buffer);

        public MeshBuffer Buffer => (MeshBuffer)handle.Target;

        /// <summary>Releases the handle, and leaves the buffer as it is.</summary>
        public void Dispose()
        {
            if (handle.IsAllocated)
            {
                handle.Free();
            }
        }
    }
}
