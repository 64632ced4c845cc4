using System;
using System.Collections.Generic;
using Meshwright.Native;
using Unity.Collections.LowLevel.Unsafe;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshwright
{
    /// <summary>A <see cref="MeshTarget"/> in a mesh's own memory, for large meshes that are built once.</summary>
    internal sealed unsafe class DirectMesh : IDisposable
    {
        private const MeshUpdateFlags Unchecked = MeshUpdateFlags.DontValidateIndices
            | MeshUpdateFlags.DontRecalculateBounds;

        // A mesh has four vertex buffers. Normals, tangents and ribbons never come together, so they share the last.
        private const int PositionBuffer = 0;
        private const int ColorBuffer = 1;
        private const int UVBuffer = 2;
        private const int LastBuffer = 3;

        private readonly int vertexCapacity;
        private Mesh.MeshDataArray array;
        private MeshTarget target;
        private bool isApplied;

        /// <param name="channels">
        /// Positions, colours, UVs and indices, with at most one of normals, tangents and ribbons.
        /// </param>
        public DirectMesh(Context context, MeshChannels channels, int vertices, int indices)
        {
            bool hasNormals = (channels & MeshChannels.Normals) != 0;
            bool hasTangents = (channels & MeshChannels.Tangents) != 0;
            bool hasRibbons = (channels & MeshChannels.Ribbons) != 0;
            vertexCapacity = vertices;
            array = Mesh.AllocateWritableMeshData(1);
            Mesh.MeshData data = array[0];
            data.SetVertexBufferParams(vertices, Layout(hasNormals, hasTangents, hasRibbons));
            data.SetIndexBufferParams(indices, IndexFormat.UInt32);

            target = new MeshTarget(context.Pointer);
            target.SetIndices(data.GetIndexData<int>().GetUnsafePtr(), sizeof(int), indices);
            Attach(MeshStream.Positions, PositionBuffer, sizeof(Vector3));
            Attach(MeshStream.Colors, ColorBuffer, sizeof(Color32));
            Attach(MeshStream.UVs, UVBuffer, sizeof(Vector2));
            if (hasNormals)
            {
                Attach(MeshStream.Normals, LastBuffer, sizeof(Vector3));
            }

            if (hasTangents)
            {
                Attach(MeshStream.Tangents, LastBuffer, sizeof(Vector4));
            }

            if (hasRibbons)
            {
                Attach(MeshStream.RibbonsIn, LastBuffer, 2 * sizeof(Vector4));
                Attach(MeshStream.RibbonsOut, LastBuffer, 2 * sizeof(Vector4), offset: sizeof(Vector4));
            }
        }

        public ref MeshTarget Target => ref target;

        /// <summary>Hands the memory to a mesh, with a submesh for each range. With none, there is one.</summary>
        public void ApplyTo(Mesh mesh, ReadOnlySpan<MeshRange> submeshes = default)
        {
            FillUnusedRoom();
            Mesh.MeshData data = array[0];
            int count = Math.Max(submeshes.Length, 1);
            data.subMeshCount = count;
            for (int i = 0; i < count; i++)
            {
                int firstIndex = submeshes.IsEmpty ? 0 : submeshes[i].FirstIndex;
                int indexCount = submeshes.IsEmpty ? target.IndexCount : submeshes[i].IndexCount;
                var submesh = new SubMeshDescriptor(firstIndex, indexCount, target.Topology)
                {
                    bounds = target.Bounds,
                    vertexCount = target.VertexCount,
                };
                data.SetSubMesh(i, submesh, Unchecked);
            }

            isApplied = true;
            Mesh.ApplyAndDisposeWritableMeshData(array, mesh, Unchecked);
            mesh.bounds = target.Bounds;
        }

        public void Dispose()
        {
            if (!isApplied)
            {
                array.Dispose();
            }
        }

        // Unity wants the attributes in this order, whichever buffers they are in.
        private static VertexAttributeDescriptor[] Layout(bool hasNormals, bool hasTangents, bool hasRibbons)
        {
            var layout = new List<VertexAttributeDescriptor> { Floats(VertexAttribute.Position, 3, PositionBuffer) };
            if (hasNormals)
            {
                layout.Add(Floats(VertexAttribute.Normal, 3, LastBuffer));
            }

            if (hasTangents)
            {
                layout.Add(Floats(VertexAttribute.Tangent, 4, LastBuffer));
            }

            layout.Add(
                new VertexAttributeDescriptor(VertexAttribute.Color, VertexAttributeFormat.UNorm8, 4, ColorBuffer));
            layout.Add(Floats(VertexAttribute.TexCoord0, 2, UVBuffer));
            if (hasRibbons)
            {
                layout.Add(Floats(VertexAttribute.TexCoord1, 4, LastBuffer));
                layout.Add(Floats(VertexAttribute.TexCoord2, 4, LastBuffer));
            }

            return layout.ToArray();
        }

        private static VertexAttributeDescriptor Floats(VertexAttribute attribute, int count, int buffer) =>
            new VertexAttributeDescriptor(attribute, VertexAttributeFormat.Float32, count, buffer);

        private void Attach(MeshStream stream, int buffer, int stride, int offset = 0)
        {
            var start = (byte*)array[0].GetVertexData<int>(buffer).GetUnsafePtr();
            target.SetStream(stream, start + offset, stride, vertexCapacity);
        }

        // The size was an upper bound, and gaps leave room unused. Unity may still read it, so it must be sound.
        private void FillUnusedRoom()
        {
            ref MwMesh built = ref target.Mesh;
            var positions = new Span<Vector3>(built.positions.data, vertexCapacity);
            positions.Slice(target.VertexCount).Fill(target.VertexCount > 0 ? positions[0] : default);
            new Span<int>(built.indices, (int)built.index_capacity).Slice(target.IndexCount).Clear();
        }
    }
}
