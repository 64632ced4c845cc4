using System;
using System.Runtime.CompilerServices;

namespace Meshwright
{
    internal static class Capacity
    {
        /// <summary>Grows an array to at least a length, keeping its contents.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static void Reserve<T>(ref T[] array, int length)
        {
            if (array.Length < length)
            {
                Grow(ref array, length);
            }
        }

        private static void Grow<T>(ref T[] array, int length) =>
            Array.Resize(ref array, Math.Max(length, array.Length + (array.Length / 2)));
    }

    /// <summary>A copy of a span, in an array that only grows.</summary>
    internal struct GrowingArray<T>
    {
        private T[] array;
        private int length;

        public readonly int Length => length;

        public readonly ReadOnlySpan<T> Span
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get => length == 0 ? default : new ReadOnlySpan<T>(array, 0, length);
        }

        public void Set(ReadOnlySpan<T> values)
        {
            if (!values.IsEmpty)
            {
                array ??= Array.Empty<T>();
                Capacity.Reserve(ref array, values.Length);
                values.CopyTo(new Span<T>(array));
            }

            length = values.Length;
        }
    }
}
