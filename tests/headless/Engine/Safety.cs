using System;
using System.Collections.Generic;
using Headless;

namespace Headless
{
    /// <summary>The NativeArrays that are alive, by number. Zero is memory that the stand-in does not track.</summary>
    internal static class Allocations
    {
        private static readonly HashSet<long> Alive = new HashSet<long>();
        private static long last;

        public static long Add() { lock (Alive) { Alive.Add(++last); return last; } }
        public static void Remove(long number) { lock (Alive) { Alive.Remove(number); } }
        public static bool IsAlive(long number) { lock (Alive) { return number == 0 || Alive.Contains(number); } }
    }
}

namespace Unity.Collections
{
    public partial struct NativeArray<T>
    {
        public NativeArray(int length, Allocator allocator) : this(new T[length], allocator) { }

        public T[] ToArray() => View(0, Length).ToArray();
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class NativeDisableUnsafePtrRestrictionAttribute : Attribute { }

#if ENABLE_UNITY_COLLECTIONS_CHECKS
    public static partial class NativeArrayUnsafeUtility
    {
        public static AtomicSafetyHandle GetAtomicSafetyHandle<T>(NativeArray<T> array) where T : struct =>
            new AtomicSafetyHandle { Number = array.Number };
    }

    public partial struct AtomicSafetyHandle
    {
        internal long Number;

        public static void CheckWriteAndThrow(AtomicSafetyHandle handle)
        {
            if (!Allocations.IsAlive(handle.Number))
            {
                throw new ObjectDisposedException("The NativeArray has been deallocated");
            }
        }
    }
#endif
}
