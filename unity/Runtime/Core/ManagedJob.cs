using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using Unity.Collections.LowLevel.Unsafe;
using Unity.Jobs;

namespace Meshwright
{
    /// <summary>
    /// An object whose work runs as a job of Unity's. It is used again and again, and makes no garbage. The main thread
    /// schedules it, and must complete it before it frees anything that the work uses.
    /// </summary>
    // Burst has nothing to add, since the work is native already.
    internal abstract class ManagedJob
    {
        private GCHandle self;
        private JobHandle handle;
        private Exception failure;

        /// <summary>Whether <see cref="Complete"/> would return at once.</summary>
        public bool IsCompleted => !self.IsAllocated || handle.IsCompleted;

        /// <summary>Starts <see cref="Execute"/> for each index below a count.</summary>
        public void Schedule(int count)
        {
            self = GCHandle.Alloc(this);
            handle = new Job { Owner = GCHandle.ToIntPtr(self) }.Schedule(count, 1);
            JobHandle.ScheduleBatchedJobs();
        }

        /// <summary>Waits for the work, and throws what it threw.</summary>
        public void Complete()
        {
            Exception thrown = Wait();
            if (thrown != null)
            {
                ExceptionDispatchInfo.Capture(thrown).Throw();
            }
        }

        /// <summary>Waits for the work, and returns what it threw, or null.</summary>
        public Exception Wait()
        {
            if (self.IsAllocated)
            {
                handle.Complete();
                self.Free();
            }

            return Interlocked.Exchange(ref failure, null);
        }

        /// <summary>Runs one index on this thread, and keeps what it throws for <see cref="Complete"/>.</summary>
        public void Run(int index)
        {
            try
            {
                Execute(index);
            }
            catch (Exception error)
            {
                Interlocked.CompareExchange(ref failure, error, null);
            }
        }

        /// <summary>It runs on any thread, so it must leave Unity's objects alone.</summary>
        protected abstract void Execute(int index);

        private struct Job : IJobParallelFor
        {
            [NativeDisableUnsafePtrRestriction]
            public IntPtr Owner;

            public readonly void Execute(int index) => ((ManagedJob)GCHandle.FromIntPtr(Owner).Target).Run(index);
        }
    }
}
