using System;

namespace Meshwright
{
    internal static class Capacity
    {
        /// <summary>Grows an array to at least a length, keeping its contents.</summary>
        public static void Reserve<T>(ref T[] array, int length)
        {
            if (array.Length < length)
            {
                Array.Resize(ref array, Math.Max(length, array.Length + (array.Length / 2)));
            }
        }
    }

    /// <summary>A copy of a span, in an array that only grows.</summary>
    internal struct GrowingArray<T>
    {
        private T[] array;
        private int length;

        public readonly ReadOnlySpan<T> Span => array.AsSpan(0, length);

        public void Set(ReadOnlySpan<T> values)
        {
            array ??= Array.Empty<T>();
            Capacity.Reserve(ref array, values.Length);
            values.CopyTo(array);
            length = values.Length;
        }
    }
}
