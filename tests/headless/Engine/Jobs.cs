using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using Headless;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using Unity.Jobs;
using Unity.Jobs.LowLevel.Unsafe;

namespace Headless
{
    /// <summary>
    /// The job system. As in Unity, only the main thread schedules and completes, nothing starts until the batch is
    /// flushed, the main thread helps with the job that it waits for, an exception is only logged, and none of it makes
    /// garbage.
    /// </summary>
    internal static class Jobs
    {
        public const int DefaultWorkerCount = 2;

        [ThreadStatic]
        internal static bool IsExecuting;

        private static readonly object Gate = new object();
        private static readonly List<Work> Open = new List<Work>();
        private static readonly List<string> Errors = new List<string>();
        private static int threadCount;
        private static bool isHeld;

        /// <summary>While it is set the workers start nothing, as if they were busy.</summary>
        public static bool IsHeld
        {
            set { lock (Gate) { isHeld = value; Monitor.PulseAll(Gate); } }
        }

        /// <summary>The jobs that have been scheduled since the last reset.</summary>
        public static int Scheduled { get; private set; }

        /// <summary>The jobs that have been scheduled and not completed.</summary>
        public static int OpenCount => Open.Count;

        public static bool AreAllDone
        {
            get { lock (Gate) { return Open.TrueForAll(work => work.IsDone); } }
        }

        /// <summary>Waits until the workers have run every job that has been flushed, and completes none.</summary>
        public static void Drain()
        {
            lock (Gate)
            {
                bool wasHeld = isHeld;
                IsHeld = false;
                while (Open.Exists(work => work.IsFlushed && !work.IsDone))
                {
                    Monitor.Wait(Gate);
                }

                isHeld = wasHeld;
            }
        }

        /// <summary>Returns the number of jobs that nobody completed.</summary>
        internal static int Reset()
        {
            int leaks = Open.Count;
            Open.ToList().ForEach(work => Complete(new JobHandle { Work = work, Number = work.Number }));
            IsHeld = false;
            Scheduled = 0;
            JobsUtility.JobWorkerCount = DefaultWorkerCount;
            return leaks;
        }

        internal static JobHandle Schedule<T>(T job, int count, Work<T>.Body body, JobHandle dependsOn) where T : struct
        {
            RequireScheduler();
            Engine.Require(Work<T>.IsPlain, "a job holds an object or an unmarked pointer");
            dependsOn.Complete();
            Work<T> work = Work<T>.Take(job, body);
            lock (Gate)
            {
                (work.Count, work.Started, work.Finished, work.IsFlushed) = (count, 0, 0, false);
                Open.Add(work);
            }

            Scheduled++;
            return new JobHandle { Work = work, Number = work.Number };
        }

        internal static void Flush()
        {
            lock (Gate)
            {
                while (threadCount < JobsUtility.JobWorkerCount)
                {
                    int number = threadCount++;
                    new Thread(() => Serve(number)) { IsBackground = true }.Start();
                }

                foreach (Work work in Open)
                {
                    work.IsFlushed = true;
                }

                Monitor.PulseAll(Gate);
            }
        }

        internal static bool IsCompleted(JobHandle handle)
        {
            Flush();
            lock (Gate)
            {
                return !handle.IsOpen || handle.Work.IsDone;
            }
        }

        internal static void Complete(JobHandle handle)
        {
            if (!handle.IsOpen)
            {
                return;
            }

            RequireScheduler();
            Flush();
            Work work = handle.Work;
            lock (Gate)
            {
                while (!work.IsDone)
                {
                    RunOneOrWait(work.Started < work.Count ? work : null);
                }

                Open.Remove(work);
                foreach (string error in Errors)
                {
                    Engine.Errors.Add(error);
                }

                Errors.Clear();
            }

            work.Recycle();
        }

        private static void RequireScheduler()
        {
            Engine.RequireMainThread();
            Engine.Require(!IsExecuting, "a job may not schedule or complete a job");
        }

        private static void Serve(int number)
        {
            lock (Gate)
            {
                while (true)
                {
                    bool isOnDuty = !isHeld && number < JobsUtility.JobWorkerCount;
                    RunOneOrWait(isOnDuty ? Open.Find(work => work.IsFlushed && work.Started < work.Count) : null);
                }
            }
        }

        // The caller holds the gate, which is open while the work runs.
        private static void RunOneOrWait(Work work)
        {
            if (work == null)
            {
                Monitor.Wait(Gate);
                return;
            }

            int index = work.Started++;
            Monitor.Exit(Gate);
            IsExecuting = true;
            try
            {
                work.Execute(index);
            }
            catch (Exception error)
            {
                lock (Gate) { Errors.Add(error.ToString()); }
            }

            IsExecuting = false;
            Monitor.Enter(Gate);
            work.Finished++;
            Monitor.PulseAll(Gate);
        }

        internal abstract class Work
        {
            public int Count, Started, Finished;
            public bool IsFlushed;

            /// <summary>It changes when the work is completed, which outdates its handles.</summary>
            public long Number;

            public bool IsDone => Finished == Count;

            public abstract void Execute(int index);
            public abstract void Recycle();
        }

        internal sealed class Work<T> : Work where T : struct
        {
            public static readonly bool IsPlain = HoldsNoObject(typeof(T));

            private static readonly Stack<Work<T>> Spare = new Stack<Work<T>>();
            private T job;
            private Body body;

            /// <summary>Each run gets a copy of the job.</summary>
            public delegate void Body(T job, int index);

            public static Work<T> Take(T job, Body body)
            {
                Work<T> work = Spare.Count > 0 ? Spare.Pop() : new Work<T>();
                (work.job, work.body) = (job, body);
                return work;
            }

            public override void Execute(int index) => body(job, index);

            public override void Recycle()
            {
                Number++;
                Spare.Push(this);
            }

            private static bool HoldsNoObject(Type type)
            {
                bool isContainer = type.IsGenericType && type.GetGenericTypeDefinition() == typeof(NativeArray<>);
                return type.IsPrimitive || isContainer || (type.IsValueType && type.GetFields(Serializer.Declared).All(
                    field => field.FieldType.IsPointer || field.FieldType == typeof(IntPtr)
                        ? field.IsDefined(typeof(NativeDisableUnsafePtrRestrictionAttribute), false)
                        : HoldsNoObject(field.FieldType)));
            }
        }
    }
}

namespace Unity.Jobs
{
    public interface IJob { void Execute(); }

    public interface IJobParallelFor { void Execute(int index); }

    public struct JobHandle
    {
        internal Headless.Jobs.Work Work;
        internal long Number;

        public bool IsCompleted => Headless.Jobs.IsCompleted(this);
        internal bool IsOpen => Work != null && Work.Number == Number;

        public static void ScheduleBatchedJobs() => Headless.Jobs.Flush();
        public void Complete() => Headless.Jobs.Complete(this);
    }

    public static class IJobExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, JobHandle dependsOn = default) where T : struct, IJob =>
            Headless.Jobs.Schedule(jobData, 1, (job, _) => job.Execute(), dependsOn);
    }

    public static class IJobParallelForExtensions
    {
        public static JobHandle Schedule<T>(this T jobData, int arrayLength, int innerloopBatchCount,
            JobHandle dependsOn = default) where T : struct, IJobParallelFor =>
            Headless.Jobs.Schedule(jobData, arrayLength, (job, index) => job.Execute(index), dependsOn);
    }
}

namespace Unity.Jobs.LowLevel.Unsafe
{
    public static class JobsUtility
    {
        public static int JobWorkerCount { get; set; } = Headless.Jobs.DefaultWorkerCount;
        public static bool IsExecutingJob => Headless.Jobs.IsExecuting;
    }
}
