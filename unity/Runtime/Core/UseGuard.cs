using System;
using System.Runtime.CompilerServices;
using System.Threading;

namespace Meshwright
{
    /// <summary>
    /// Keeps native memory from being freed while a call uses it. Its owner touches the memory only between
    /// <see cref="Enter"/> and <see cref="Exit"/>, and frees it only when <see cref="Close"/> says so.
    /// </summary>
    // A user announces itself and then reads isClosed. A closer sets isClosed and then reads the users. Both writes
    // are full fences, so at least one of the two sees the other.
    internal struct UseGuard
    {
        private const int Exclusive = -1;

        // The number of calls that share the memory, or Exclusive.
        private int users;
        private int isClosed;

        /// <summary>Starts a call that has the memory to itself.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Enter(string owner)
        {
            if (Interlocked.CompareExchange(ref users, Exclusive, 0) != 0)
            {
                Refuse(owner);
            }

            if (isClosed != 0)
            {
                Exit();
                Refuse(owner);
            }
        }

        /// <summary>Starts a call that only reads, beside any others that only read.</summary>
        public void EnterShared(string owner)
        {
            int seen;
            do
            {
                seen = Volatile.Read(ref users);
                if (seen == Exclusive)
                {
                    Refuse(owner);
                }
            }
            while (Interlocked.CompareExchange(ref users, seen + 1, seen) != seen);

            if (isClosed != 0)
            {
                ExitShared();
                Refuse(owner);
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Exit() => Volatile.Write(ref users, 0);

        public void ExitShared() => Interlocked.Decrement(ref users);

        /// <summary>Reports misuse from a member that touches no native memory, and so need not enter.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public readonly void RequireIdle(string owner)
        {
            if ((users | isClosed) != 0)
            {
                Refuse(owner);
            }
        }

        /// <summary>
        /// Refuses new calls and waits for those that are running. Returns true to the one caller that must free.
        /// </summary>
        public bool Close()
        {
            bool isFirst = Interlocked.Exchange(ref isClosed, 1) == 0;
            while (Volatile.Read(ref users) != 0)
            {
                Thread.Yield();
            }

            return isFirst;
        }

        /// <summary>
        /// The same for a finalizer, which must not wait: a domain reload finalizes even objects that are in use.
        /// </summary>
        public bool CloseIfIdle() => Interlocked.Exchange(ref isClosed, 1) == 0 && Volatile.Read(ref users) == 0;

        private readonly void Refuse(string owner)
        {
            if (isClosed != 0)
            {
                throw new ObjectDisposedException(owner);
            }

            throw new InvalidOperationException($"another thread is using this {owner}");
        }
    }
}
