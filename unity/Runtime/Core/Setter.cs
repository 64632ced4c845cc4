using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Assignments that say whether they changed anything, so that a setter rebuilds only if so.</summary>
    internal static class Setter
    {
        public static bool Change<T>(ref T field, T value)
        {
            bool changes = !EqualityComparer<T>.Default.Equals(field, value);
            field = value;
            return changes;
        }

        /// <summary>The same for whole numbers, without the cost of finding a comparer.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static bool Change(ref int field, int value)
        {
            bool changes = field != value;
            field = value;
            return changes;
        }

        /// <summary>The same for colours, which the default comparer would box.</summary>
        public static bool Change(ref Color32 field, Color32 value)
        {
            bool changes = field.r != value.r || field.g != value.g || field.b != value.b || field.a != value.a;
            field = value;
            return changes;
        }

        /// <summary>Gives a list of numbers new ones. With as many as before, this is far quicker on Mono than the general form.</summary>
        public static bool Change(List<float> list, ReadOnlySpan<float> values) => ChangeWords(list, values);

        /// <summary>The same for points.</summary>
        public static bool Change(List<Vector2> list, ReadOnlySpan<Vector2> values) => ChangeWords(list, values);

        /// <summary>Gives a list new contents, which may be a view of the list itself.</summary>
        public static bool Change<T>(List<T> list, ReadOnlySpan<T> values)
            where T : IEquatable<T>
        {
            int count = list.Count;
            int kept = Math.Min(count, values.Length);
            T[] items = list.Items();
            int same = 0;
            while (same < kept && items[same].Equals(values[same]))
            {
                same++;
            }

            if (same < kept)
            {
                values.Slice(same, kept - same).CopyTo(new Span<T>(items, same, kept - same));
            }

            if (kept < count)
            {
                list.RemoveRange(kept, count - kept);
            }

            for (int i = kept; i < values.Length; i++)
            {
                list.Add(values[i]);
            }

            return same < kept || count != values.Length;
        }

        // Each item must be a whole number of 32-bit words.
        private static unsafe bool ChangeWords<T>(List<T> list, ReadOnlySpan<T> values)
            where T : unmanaged, IEquatable<T>
        {
            if (values.Length != list.Count)
            {
                return Change<T>(list, values);
            }

            fixed (T* held = list.Items(), given = values)
            {
                return ChangeBits((uint*)held, (uint*)given, sizeof(T) / sizeof(uint) * values.Length);
            }
        }

        // Comparing bits makes a NaN, which is a missing value or a gap, equal to itself.
        private static unsafe bool ChangeBits(uint* held, uint* given, int count)
        {
            int same = 0;
            while (same < count && held[same] == given[same])
            {
                same++;
            }

            long restBytes = (long)(count - same) * sizeof(uint);
            Buffer.MemoryCopy(given + same, held + same, restBytes, restBytes);
            return same < count;
        }
    }
}
