using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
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

        /// <summary>
        /// A view of the list, with no copy, to pass wherever Meshwright takes a span. It does not follow the list when
        /// that grows.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public static ReadOnlySpan<T> ToSpan<T>(this List<T> list) =>
            list == null ? default : new ReadOnlySpan<T>(list.Items(), 0, list.Count);

        /// <summary>The array that holds a list's items, which may be longer than the list.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static T[] Items<T>(this List<T> list)
        {
            ListView view = default;
            view.List = list;
            return (T[])view.Fields.Items;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static MwColor ToNative(this Color32 color) => *(MwColor*)&color;

        /// <summary>A colour times a tint. The usual white one is spared four roundings.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal static Color32 Times(this Color32 color, in Color tint) =>
            tint.r == 1 && tint.g == 1 && tint.b == 1 && tint.a == 1 ? color : Multiply(color, tint);

        internal static uint ToNative(this bool flag) => flag ? 1u : 0u;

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

        private static Color32 Multiply(Color32 color, in Color tint) => color * tint;

        // .NET Standard 2.1 has no CollectionsMarshal.AsSpan. A list's array is its first field on Mono, IL2CPP and
        // CoreCLR alike, so the list is read as a class with only that field.
        [StructLayout(LayoutKind.Explicit)]
        private struct ListView
        {
            [FieldOffset(0)]
            public readonly ListFields Fields;

            [FieldOffset(0)]
            public object List;
        }

        private abstract class ListFields
        {
            public readonly object Items;

            protected ListFields(object items) => Items = items;
        }
    }
}
