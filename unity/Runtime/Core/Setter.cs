using System;
using System.Collections.Generic;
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

        /// <summary>The same for colours, which the default comparer would box.</summary>
        public static bool Change(ref Color32 field, Color32 value)
        {
            bool changes = field.r != value.r || field.g != value.g || field.b != value.b || field.a != value.a;
            field = value;
            return changes;
        }

        /// <summary>Gives a list new contents, which may be a view of the list itself.</summary>
        public static bool Change<T>(List<T> list, ReadOnlySpan<T> values)
            where T : IEquatable<T>
        {
            if (list.ToSpan().SequenceEqual(values))
            {
                return false;
            }

            int kept = Math.Min(list.Count, values.Length);
            for (int i = 0; i < kept; i++)
            {
                list[i] = values[i];
            }

            list.RemoveRange(kept, list.Count - kept);
            foreach (T value in values.Slice(kept))
            {
                list.Add(value);
            }

            return true;
        }
    }
}
