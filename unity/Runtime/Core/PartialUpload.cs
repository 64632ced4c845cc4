using System;
using Meshwright.Native;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>Copies part of a buffer into the mesh that was last given all of it.</summary>
    internal static unsafe class PartialUpload
    {
        private const MeshUpdateFlags Unchecked = MeshUpdateFlags.DontValidateIndices
            | MeshUpdateFlags.DontRecalculateBounds;

        // The vertices that are interleaved at a time, on the stack.
        private const int StagingBytes = 32 * 1024;

        // A part of more than the mesh over this is quicker to upload with the rest.
        private const int SmallShare = 8;

        // The attribute that each MeshStream fills.
        private static readonly VertexAttribute[] Attributes =
        {
            VertexAttribute.Position, VertexAttribute.Normal, VertexAttribute.Tangent, VertexAttribute.Color,
            VertexAttribute.TexCoord0, VertexAttribute.TexCoord1, VertexAttribute.TexCoord2,
        };

        /// <summary>Whether so many vertices are worth uploading alone, and the mesh still has the buffer's layout.</summary>
        public static bool Suits(MeshBuffer buffer, Mesh mesh, long vertexCount)
        {
            if (vertexCount * SmallShare >= buffer.VertexCount || mesh.vertexCount != buffer.VertexCount
                || buffer.HasWideIndices != (mesh.indexFormat == IndexFormat.UInt32))
            {
                return false;
            }

            // The buffer's streams must fill the first vertex buffer, or an attribute that a script added would be lost.
            using MeshBuffer.Lease lease = buffer.Inspect();
            int stride = 0;
            for (int i = 0; i < Attributes.Length; i++)
            {
                bool isInFirst = mesh.GetVertexAttributeStream(Attributes[i]) == 0;
                if (isInFirst != (StreamOf(buffer, i).data != null))
                {
                    return false;
                }

                stride += isInFirst ? MeshTarget.SizeOf((MeshStream)i) : 0;
            }

            return stride == mesh.GetVertexBufferStride(0);
        }

        /// <summary>Uploads the vertices and indices of one range. <see cref="Suits"/> must hold.</summary>
        public static void ApplyRangeTo(this MeshBuffer buffer, Mesh mesh, MeshRange range)
        {
            using MeshBuffer.Lease lease = buffer.Inspect();
            byte* staging = stackalloc byte[StagingBytes];
            int stride = mesh.GetVertexBufferStride(0);
            int end = range.FirstVertex + range.VertexCount;
            for (int first = range.FirstVertex; first < end; first += StagingBytes / stride)
            {
                int count = Math.Min(end - first, StagingBytes / stride);
                for (int i = 0; i < Attributes.Length; i++)
                {
                    MwStream stream = StreamOf(buffer, i);
                    if (stream.data != null)
                    {
                        int size = MeshTarget.SizeOf((MeshStream)i);
                        byte* place = staging + mesh.GetVertexAttributeOffset(Attributes[i]);
                        UnsafeUtility.MemCpyStride(place, stride, stream.data + ((long)first * size), size, size, count);
                    }
                }

                // Unity counts in the array's elements. Words, unlike bytes, can reach the end of any mesh.
                int words = stride / sizeof(int);
                mesh.SetVertexBufferData(MeshUpload.Wrap<int>(staging, count * words), 0, first * words, count * words, 0, Unchecked);
            }

            ApplyIndicesTo(buffer.Target, mesh, range.FirstIndex, range.IndexCount);
            mesh.bounds = buffer.Target.Bounds;
        }

        private static void ApplyIndicesTo(in MeshTarget source, Mesh mesh, int first, int count)
        {
            if (count > 0 && source.Mesh.index_size == sizeof(int))
            {
                mesh.SetIndexBufferData(MeshUpload.Wrap<int>(source.Mesh.indices, source.IndexCount), first, first, count, Unchecked);
            }
            else if (count > 0)
            {
                mesh.SetIndexBufferData(MeshUpload.Wrap<ushort>(source.Mesh.indices, source.IndexCount), first, first, count, Unchecked);
            }
        }

        private static MwStream StreamOf(MeshBuffer buffer, int number)
        {
            fixed (MwStream* streams = &buffer.Target.Mesh.positions)
            {
                return streams[number];
            }
        }
    }
}
