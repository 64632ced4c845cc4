using System;
using Unity.Jobs.LowLevel.Unsafe;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Unity's worker threads, as far as a build may use them.</summary>
    internal static class Workers
    {
        /// <summary>The most threads in one build. Each keeps scratch memory, and more would only wait for the bus.</summary>
        public const int MostThreads = 8;

        [ThreadStatic]
        private static bool isMainThread;

#if UNITY_WEBGL && !UNITY_EDITOR
        /// <summary>A browser runs C# on one thread.</summary>
        public static int Count => 0;
#else
        public static int Count => JobsUtility.JobWorkerCount;
#endif

        /// <summary>Whether this thread can hand work to others. Only the main thread can, and not from inside a job.</summary>
        public static bool CanHelp => isMainThread && !JobsUtility.IsExecutingJob && Count > 0;

        /// <summary>The threads that <see cref="Share"/> uses, with this one.</summary>
        public static int ThreadCount => CanHelp ? Math.Min(Count + 1, MostThreads) : 1;

        /// <summary>
        /// Runs a job once for each index below <see cref="ThreadCount"/>, the last on this thread, and waits for them
        /// all. Busy workers come late, so each run should take whatever work is left.
        /// </summary>
        public static void Share(ManagedJob job, int mostThreads = MostThreads)
        {
            int helpers = mostThreads > 1 ? Math.Min(ThreadCount, mostThreads) - 1 : 0;
            if (helpers > 0)
            {
                job.Schedule(helpers);
            }

            job.Run(helpers);
            job.Complete();
        }

#if UNITY_EDITOR
        [UnityEditor.InitializeOnLoadMethod]
#endif
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        internal static void NoteMainThread() => isMainThread = true;
    }
}
