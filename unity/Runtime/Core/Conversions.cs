using System;
using System.Runtime.CompilerServices;
using System.Text;
using Meshwright.Native;
using Unity.Collections;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;

namespace Meshwright
{
    /// <summary>Views of Unity's types as the plugin takes them.</summary>
    public static unsafe class Conversions
    {
        /// <summary>
        /// A view of the array, to pass wherever Meshwright takes a span. Unity 2021.3 has none of its own.
        /// </summary>
        public static ReadOnlySpan<T> ToSpan<T>(this NativeArray<T> array)
            where T : unmanaged => new ReadOnlySpan<T>(array.GetUnsafeReadOnlyPtr(), array.Length);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static MwColor ToNative(this Color32 color) => *(MwColor*)&color;

        internal static uint ToNative(this bool flag) => flag ? 1u : 0u;

        internal static MeshTopology TopologyOf(MwMesh* mesh)
        {
            return mesh->vertex_count > 0 && mesh->topology == MwTopology.Lines
                ? MeshTopology.Lines
                : MeshTopology.Triangles;
        }

        internal static Bounds BoundsOf(MwMesh* mesh)
        {
            Vector3 min = *(Vector3*)mesh->bounds_min, max = *(Vector3*)mesh->bounds_max;
            return mesh->vertex_count == 0 ? default : new Bounds((min + max) * 0.5f, max - min);
        }

        internal static T[] Copy<T>(void* data, uint count)
            where T : unmanaged => new ReadOnlySpan<T>(data, data == null ? 0 : (int)count).ToArray();

        internal static string[] Decode(MwText* texts, uint count)
        {
            var strings = new string[count];
            for (int i = 0; i < strings.Length; i++)
            {
                strings[i] = Encoding.UTF8.GetString(texts[i].bytes, (int)texts[i].length);
            }

            return strings;
        }

        /// <summary>The parts that offsets divide an array into. With no offsets it is one part.</summary>
        internal static uint PartCount(this ReadOnlySpan<int> offsets) =>
            offsets.IsEmpty ? 1u : (uint)offsets.Length - 1;

        /// <summary>The parts after a selection, in which a count of null means all the rest.</summary>
        internal static uint PartsAfter(uint total, int first, int? count)
        {
            long after = total - (long)first - (count ?? total - (long)first);
            return first >= 0 && first <= total && !(count < 0) && after >= 0
                ? (uint)after
                : throw new ArgumentOutOfRangeException(
                    nameof(first), $"{count} from {first} on are not among the {total} given");
        }
    }
}
