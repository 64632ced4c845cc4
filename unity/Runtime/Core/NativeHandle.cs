using System;

namespace Meshwright
{
    /// <summary>
    /// Owns one native object. Its pointer is lent only inside a <see cref="Lease"/>, during which neither the
    /// collector nor another thread's Dispose can free it.
    /// </summary>
    internal sealed unsafe class NativeHandle : IDisposable
    {
        private readonly Action<IntPtr> free;
        private readonly string owner;
        private void* pointer;
        private UseGuard guard;

        /// <param name="owner">The public type that messages name.</param>
        public NativeHandle(void* pointer, Action<IntPtr> free, string owner)
        {
            this.pointer = pointer;
            this.free = free;
            this.owner = owner;
        }

        ~NativeHandle()
        {
            if (guard.CloseIfIdle())
            {
                free((IntPtr)pointer);
            }
        }

        /// <summary>Lends the object to a call that changes it. A second thread is refused.</summary>
        public Lease Use()
        {
            guard.Enter(owner);
            return new Lease(this, isShared: false);
        }

        /// <summary>Lends the object to a call that only reads it. Any number of threads may at once.</summary>
        public Lease Share()
        {
            guard.EnterShared(owner);
            return new Lease(this, isShared: true);
        }

        /// <summary>Waits for the leases that are out, and frees the object.</summary>
        public void Dispose()
        {
            if (guard.Close())
            {
                free((IntPtr)pointer);
            }

            GC.SuppressFinalize(this);
        }

        /// <summary>Hold it with <c>using</c>. No pointer or span into the object may outlive it.</summary>
        public readonly ref struct Lease
        {
            private readonly NativeHandle handle;
            private readonly bool isShared;

            public Lease(NativeHandle handle, bool isShared)
            {
                this.handle = handle;
                this.isShared = isShared;
            }

            public void* Pointer => handle.pointer;

            /// <summary>Exchanges the objects of two handles of one kind, both lent by <see cref="Use"/>.</summary>
            public void Swap(Lease other)
            {
                void* own = handle.pointer;
                handle.pointer = other.handle.pointer;
                other.handle.pointer = own;
            }

            public void Dispose()
            {
                if (isShared)
                {
                    handle.guard.ExitShared();
                }
                else
                {
                    handle.guard.Exit();
                }
            }
        }
    }
}
