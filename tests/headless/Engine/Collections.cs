using System;
using System.Runtime.InteropServices;
using Headless;

namespace Unity.Collections
{
    public enum Allocator { None = 1, TempJob = 3, Persistent = 4 }

    public sealed partial class ReadOnlyAttribute : Attribute { }

    public unsafe partial struct NativeArray<T> : IDisposable where T : struct
    {
        internal void* Data;
        internal bool HasSafety;
        internal long Number;

        public NativeArray(T[] array, Allocator allocator)
        {
            Length = array.Length;
            Data = (void*)Marshal.AllocHGlobal(Length * Marshal.SizeOf<T>());
            HasSafety = true;
            Number = Allocations.Add();
            array.CopyTo(new Span<T>(Data, Length));
        }

        public int Length { get; internal set; }
        public T this[int index] { get => View(0, Length)[index]; set => new Span<T>(Data, Length)[index] = value; }

        public void Dispose()
        {
            Allocations.Remove(Number);
            Marshal.FreeHGlobal((IntPtr)Data);
        }

        internal ReadOnlySpan<T> View(int start, int length)
        {
#if ENABLE_UNITY_COLLECTIONS_CHECKS
            Engine.Require(HasSafety, "the NativeArray has no safety handle");
#endif
            return new ReadOnlySpan<T>(Data, Length).Slice(start, length);
        }
    }
}

namespace Unity.Collections.LowLevel.Unsafe
{
    public static unsafe partial class NativeArrayUnsafeUtility
    {
        public static void* GetUnsafePtr<T>(this NativeArray<T> nativeArray) where T : struct => nativeArray.Data;
        public static void* GetUnsafeReadOnlyPtr<T>(this NativeArray<T> nativeArray) where T : struct =>
            nativeArray.Data;

        public static NativeArray<T> ConvertExistingDataToNativeArray<T>(void* dataPointer, int length,
            Allocator allocator) where T : struct
        {
            Engine.Require(allocator == Allocator.None, "Unity would free memory that it does not own");
            return new NativeArray<T> { Data = dataPointer, Length = length };
        }

#if ENABLE_UNITY_COLLECTIONS_CHECKS
        public static void SetAtomicSafetyHandle<T>(ref NativeArray<T> array, AtomicSafetyHandle safety)
            where T : struct => array.HasSafety = true;
#endif
    }

#if ENABLE_UNITY_COLLECTIONS_CHECKS
    public partial struct AtomicSafetyHandle { public static AtomicSafetyHandle GetTempUnsafePtrSliceHandle() => default; }
#endif
}
