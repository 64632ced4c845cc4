using System;
using System.Runtime.InteropServices;
using Headless;
using Unity.Collections;
using UnityEngine.Rendering;

namespace Unity.Collections.LowLevel.Unsafe
{
    public static unsafe partial class UnsafeUtility
    {
        public static void MemMove(void* destination, void* source, long size) =>
            Buffer.MemoryCopy(source, destination, size, size);

        public static void MemCpyStride(
            void* destination, int destinationStride, void* source, int sourceStride, int elementSize, int count)
        {
            Engine.Require(elementSize % 4 == 0, "the stand-in copies only whole words");
            for (long i = 0; i < count; i++)
            {
                for (int at = 0; at < elementSize; at += 4)
                {
                    *(int*)((byte*)destination + i * destinationStride + at) = *(int*)((byte*)source + i * sourceStride + at);
                }
            }
        }
    }
}

namespace UnityEngine
{
    // Unity interleaves the attributes that SetVertices and its kin give, in their own order, in the first buffer.
    public sealed unsafe partial class Mesh
    {
        /// <summary>The vertices that have been replaced without the rest.</summary>
        internal long PatchedVertices { get; private set; }

        public int GetVertexAttributeStream(VertexAttribute attr) => attributes[(int)attr].Count > 0 ? 0 : -1;

        public int GetVertexAttributeOffset(VertexAttribute attr) =>
            attributes[(int)attr].Count > 0 ? BytesBefore((int)attr) : -1;

        public int GetVertexBufferStride(int stream) => stream == 0 ? BytesBefore(attributes.Length) : 0;

        public void SetVertexBufferData<T>(NativeArray<T> data, int dataStart, int meshBufferStart, int count,
            int stream = 0, MeshUpdateFlags flags = MeshUpdateFlags.Default)
            where T : struct
        {
            RequireAlive();
            ReadOnlySpan<byte> source = MemoryMarshal.AsBytes(data.View(dataStart, count));
            int stride = GetVertexBufferStride(stream);
            long start = (long)meshBufferStart * (source.Length / count);
            Engine.Require(start + source.Length <= (long)stride * vertexCount, "the data passes the vertex buffer's end");
            Engine.Require(start % stride == 0 && source.Length % stride == 0, "the stand-in takes only whole vertices");
            for (int i = 0; i < attributes.Length; i++)
            {
                Column column = attributes[i];
                fixed (byte* from = source, to = column.View<byte>())
                {
                    Unity.Collections.LowLevel.Unsafe.UnsafeUtility.MemCpyStride(to + start / stride * column.Size, column.Size,
                        from + BytesBefore(i), stride, column.Size, column.Count > 0 ? source.Length / stride : 0);
                }
            }

            PatchedVertices += source.Length / stride;
            Revision++;
        }

        public void SetIndexBufferData<T>(NativeArray<T> data, int dataStart, int meshBufferStart, int count,
            MeshUpdateFlags flags = MeshUpdateFlags.Default)
            where T : struct
        {
            RequireAlive();
            ReadOnlySpan<byte> source = MemoryMarshal.AsBytes(data.View(dataStart, count));
            Column column = submeshes[0];
            Engine.Require(subMeshCount == 1 && source.Length == count * column.Size, "the indices have the wrong format");
            Engine.Require(meshBufferStart + count <= column.Count, "the data passes the index buffer's end");
            fixed (byte* to = column.View<byte>())
            {
                source.CopyTo(new Span<byte>(to + (long)meshBufferStart * column.Size, source.Length));
            }

            Revision++;
        }

        public void RecalculateBounds()
        {
            Vector3 min = vertexCount > 0 ? Vector3.one * float.MaxValue : default, max = -min;
            foreach (Vector3 point in attributes[Position].View<Vector3>())
            {
                min.x = point.x < min.x ? point.x : min.x;
                min.y = point.y < min.y ? point.y : min.y;
                min.z = point.z < min.z ? point.z : min.z;
                max.x = point.x > max.x ? point.x : max.x;
                max.y = point.y > max.y ? point.y : max.y;
                max.z = point.z > max.z ? point.z : max.z;
            }

            bounds = new Bounds((min + max) / 2, max - min);
        }

        private int BytesBefore(int attribute)
        {
            int bytes = 0;
            for (int i = 0; i < attribute; i++)
            {
                bytes += attributes[i].Count > 0 ? attributes[i].Size : 0;
            }

            return bytes;
        }
    }
}
