using System;
using System.Collections.Generic;

namespace Meshwright
{
    /// <summary>
    /// Carries a <see cref="MeshBuffer"/> into a job, whose fields cannot be objects. Give each worker its own buffer,
    /// and dispose the handle once the job is complete. A Burst job needs a <see cref="MeshTarget"/> instead.
    /// </summary>
    // It holds a number that is never reused. A GCHandle would be, and a stale copy would reach another object.
    public readonly struct MeshBufferHandle : IDisposable
    {
        private static readonly Dictionary<long, MeshBuffer> Buffers = new Dictionary<long, MeshBuffer>();
        private static long lastNumber;

        private readonly long number;

        public MeshBufferHandle(MeshBuffer buffer)
        {
            lock (Buffers)
            {
                number = ++lastNumber;
                Buffers.Add(number, buffer);
            }
        }

        public MeshBuffer Buffer
        {
            get
            {
                lock (Buffers)
                {
                    return Buffers.TryGetValue(number, out MeshBuffer buffer)
                        ? buffer
                        : throw new ObjectDisposedException(nameof(MeshBufferHandle));
                }
            }
        }

        /// <summary>Releases the handle and its copies, and leaves the buffer as it is.</summary>
        public void Dispose()
        {
            lock (Buffers)
            {
                Buffers.Remove(number);
            }
        }
    }
}
