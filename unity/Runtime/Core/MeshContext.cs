using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using Meshwright.Native;
using Unity.Collections.LowLevel.Unsafe;

namespace Meshwright
{
    /// <summary>
    /// The plugin's scratch memory and last message, for a <see cref="MeshTarget"/>. It may be a field of a Burst job.
    /// One thread may build with it at a time. Like a NativeArray, it must be disposed.
    /// </summary>
    // A struct has copies, and each must learn of a Dispose. So they share a lock word that is never freed. It holds
    // the context's ticket while idle, the ticket negated during a call, and another number once disposed.
    public readonly unsafe struct MeshContext : IDisposable
    {
        [NativeDisableUnsafePtrRestriction]
        private readonly MwContext* pointer;

        [NativeDisableUnsafePtrRestriction]
        private readonly long* lockWord;

        private readonly long ticket;

        private MeshContext(MwContext* pointer, long* lockWord, long ticket)
        {
            this.pointer = pointer;
            this.lockWord = lockWord;
            this.ticket = ticket;
        }

        internal MwContext* Pointer => pointer;

        /// <exception cref="MeshwrightException">The plugin is missing or of another version.</exception>
        public static MeshContext Create()
        {
            Plugin.Require();
            long* word = LockWords.Take(out long ticket);
            return new MeshContext(NativeMethods.mw_context_create(), word, ticket);
        }

        /// <summary>
        /// Why the last build with this context failed, or null if it did not. Call it outside Burst.
        /// </summary>
        public string Explain(BuildResult result)
        {
            if (result.Succeeded)
            {
                return null;
            }

            if (!TryEnter())
            {
                return new BuildResult(CallFault.ContextUnusable).Explain(null);
            }

            try
            {
                return result.Explain(pointer);
            }
            finally
            {
                Exit();
            }
        }

        /// <summary>Waits for a build that is running, and frees the context. Later builds with it fail.</summary>
        public void Dispose()
        {
            while (lockWord != null)
            {
                long seen = Interlocked.CompareExchange(ref *lockWord, 0, ticket);
                if (seen == ticket)
                {
                    NativeMethods.mw_context_destroy(pointer);
                    LockWords.Return(lockWord);
                }

                if (seen != -ticket)
                {
                    return;
                }

                Thread.Yield();
            }
        }

        internal bool TryEnter() =>
            lockWord != null && Interlocked.CompareExchange(ref *lockWord, -ticket, ticket) == ticket;

        internal void Exit() => Interlocked.Exchange(ref *lockWord, ticket);

        // It is a class apart so that Burst, which reads a struct's static constructor, meets no object in it.
        private static class LockWords
        {
            private static readonly Stack<IntPtr> Spare = new Stack<IntPtr>();
            private static long lastTicket;

            public static long* Take(out long ticket)
            {
                lock (Spare)
                {
                    var word = (long*)(Spare.Count > 0 ? Spare.Pop() : Marshal.AllocHGlobal(sizeof(long)));
                    ticket = ++lastTicket;
                    Interlocked.Exchange(ref *word, ticket);
                    return word;
                }
            }

            public static void Return(long* word)
            {
                lock (Spare)
                {
                    Spare.Push((IntPtr)word);
                }
            }
        }
    }
}
